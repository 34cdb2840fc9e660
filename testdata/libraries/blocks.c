// Variables of inner blocks, whose end unoptimised IR does not mark.
#include <stdio.h>
#include <string.h>

struct options { const char *name; int number; };

size_t label(int number) {
  const char *text = "none";
  if (number > 0) {
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);
    text = digits;
  }
  return strlen(text); // want: use-after-scope
}

static int first(const char *text) { return text[0]; } // warn: use-after-scope

int byMember(struct options *o) {
  const char *text = o->name;
  if (!text) {
    char fallback[8] = "unnamed";
    text = fallback;
  }
  return first(text);
}

// The rest is correct.

int withinTheBlock(int number) {
  int sum = 0, *p = &sum;
  for (int i = 0; i < number; i++) {
    int square = i * i;
    p = &square;
    if (i > 1) {
      sum += *p;
    }
  }
  return sum;
}

static void flush(int **counter) { ++**counter; }

int cleanedUp(int number) {
  if (number) {
    int count = 0;
    __attribute__((cleanup(flush))) int *counter = &count;
    *counter = number;
  }
  return number;
}

int replaced(int number) {
  int outer = 0, *p = &outer;
  if (number) {
    int inner = number;
    p = &inner;
    outer = *p;
    p = &outer;
  }
  return *p;
}

int onlyCompared(struct options *o) {
  const char *text = o->name;
  if (!text) {
    static char kept[8] = "unnamed";
    text = kept;
  }
  return text[0] + ({ struct options copy = *o, *c = &copy; c->number; });
}

static inline __attribute__((always_inline)) int doubled(int n) {
  if (n) {
    int twice = 2 * n, *p = &twice;
    return *p;
  }
  return 0;
}

int inlined(int number) { return doubled(number) + doubled(number + 1); }
