// These say by their results whether they have allocated, so a program that tests each malloc need not test their pointers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  char *text = malloc(8), *name;
  if (!text) return 1;
  free(memset(text, 0, 8));
  void *block;
  if (posix_memalign(&block, 64, 128) != 0) return 1;
  free(memset(block, 0, 128));
  if (asprintf(&name, "%d", 7) < 0) return 1;
  name[0] = 0;
  free(name);
}
