#include <stdlib.h>
static int parse(const char *arg) {
  char *digits = malloc(100); // known miss: leak
  int n = 0;
  while (arg[n] > 0) { digits[n] = arg[n]; n++; }
  digits[n] = 0;
  int number = atoi(digits);
  if (number >= 0) free(digits);
  return number;
}
int main(int argc, char **argv) { return argc > 1 ? parse(argv[1]) : 0; }
