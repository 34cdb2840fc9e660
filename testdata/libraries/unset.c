// Values that nothing has set.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int on_one_path(int n) {
  int limit;
  if (n > 1) limit = n;
  if (limit > 2) return 1; // want: uninitialized
  return 0;
}

void freed_on_failure(int n) {
  char *name;
  if (n < 0) goto out;
  name = malloc(8);
out:
  free(name); // want: uninitialized
}

struct node { struct node *next; int value; };

int from_the_heap(void) {
  struct node *n = malloc(sizeof *n);
  if (!n) return 0;
  n->value = 1;
  int last = n->next ? n->next->value : 0; // want: uninitialized
  free(n);
  return last;
}

static int parse(int c, int *out) {
  if (c < '0' || c > '9') return -1;
  *out = c - '0';
  return 0;
}

void after_a_failed_call(int c) {
  int digit;
  parse(c, &digit);
  printf("%d\n", digit); // want: uninitialized
}

void after_a_short_scan(void) {
  int n;
  scanf("%d", &n);
  if (n) puts("some"); // want: uninitialized
}

int on_a_path_that_callers_decide(struct node *node) {
  int n;
  if (node->value > 3) n = 1;
  return n ? 3 : 4; // warn: uninitialized
}

// The rest is correct.

void tested(int c) {
  int digit;
  if (parse(c, &digit) == 0) printf("%d\n", digit);
}

int ready(void);
void fill(int *);

int under_the_same_flag(void) {
  int flag = ready(), n;
  if (flag) n = 1;
  fill(&flag);
  return flag && n > 0;
}

int filled_by_unknown_code(void) {
  int n;
  fill(&n);
  return n ? 1 : 2;
}

int from_the_last_round(const int *all, int count) {
  int last, rises = 0;
  for (int i = 0; i < count; i++) {
    if (i > 0 && all[i] > last) rises++;
    last = all[i];
  }
  return rises;
}

struct bits { unsigned first : 1, second : 1; };

int one_bit_of_a_word(void) {
  struct bits b;
  b.first = 1;
  return b.first ? 3 : 4;
}

int copied_in_part(void) {
  struct node a, b;
  a.value = 2;
  memcpy(&b, &a, sizeof a);
  return b.value ? 3 : 4;
}

// printf reads only the arguments that its format has a conversion for.
static void say(const char *format, int count) {
  const char *words[2];
  for (int i = 0; i < count; i++) words[i] = "word";
  printf(format, words[0], words[1]);
}
void say_one(void) { say("%s\n", 1); }
