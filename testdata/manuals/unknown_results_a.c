// What a function outside the program gives is never the ground of an error.
#include <stdlib.h>
int workers(void);
void measure(int *size);
static int cell;
int atLeastOne(void) {
  int *p = workers() > 0 ? &cell : NULL;
  return *p;
}
int filledIn(void) {
  int size = 0;
  measure(&size);
  int *p = size ? &cell : NULL;
  return *p;
}
int differs(void) {
  int *p = workers() != workers() ? &cell : NULL;
  return *p;
}
void onFailure(void) {
  char *text = malloc(8);
  if (workers() < 0) {
    free(text);
    free(text); // warn: double-free
    return;
  }
  free(text);
}
