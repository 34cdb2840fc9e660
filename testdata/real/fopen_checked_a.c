#include <stdio.h>
int main(void) {
  char b[9];
  FILE *f = fopen("absent", "r");
  if (!f) perror("open");
  fgets(b, 9, f); // known miss: null-deref
  fclose(f);
  return 0;
}
