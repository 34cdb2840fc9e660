// What looks like input, and is not.
#include <stdio.h>

static int scan(FILE *stream, const char *text) {
  int n = 0;
  if (stream != NULL)
    return fscanf(stream, "%d", &n) == 1 ? n : 0;
  return sscanf(text, "%d", &n) == 1 ? n : 0;
}

int fromInput(void) { return scan(stdin, NULL); }

struct handle { int _opaque; };
struct option { int id; };

static const int widths[2] = {1, 2};

static const int *widthOf(int id) { return id >= 0 && id < 2 ? &widths[id] : NULL; }

// A handle is no input, so nothing proves that its id can be wrong.
int width(const struct handle *h) { return *widthOf(((const struct option *)h)->id); } // warn: null-deref
