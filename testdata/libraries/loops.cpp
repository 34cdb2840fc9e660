// Loops that are too long to follow round by round.
static int cell;

int setInTheLastRound() {
  int *p = nullptr;
  for (int i = 0; i < 100000; i++)
    if (i == 99999)
      p = &cell;
  return *p;
}

int neverSet(int n) {
  int *p = nullptr, sum = 0;
  for (int i = 0; i < 100000; i++)
    sum += i * n;
  return sum + *p; // want: null-deref
}

int countsAllTheWay(int n) {
  int *p = nullptr, i = 0;
  if (n < 0)
    return 0;
  while (i < n)
    i++;
  return i != n ? *p : 0;
}

struct Link {
  Link *next;
  int value;
};

int walksOffTheEnd() {
  Link c{nullptr, 3}, b{&c, 2}, a{&b, 1};
  Link *at = &a;
  for (int i = 0; i < 3; i++)
    at = at->next;
  return at->value; // want: null-deref
}

int twoWaysIn(int n) {
  int *p = nullptr;
  if (n > 5)
    goto inside;
  for (; n < 9; n++) {
  inside:
    p = &cell;
  }
  return *p;
}
