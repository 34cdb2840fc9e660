// An index that is not known hands a block to nobody, but the address of an element may.
#include <stdlib.h>

int fill_or_fail(const int *from, int n) {
  int *copy = malloc(n * sizeof *copy); // want: leak
  if (!copy) return -1;
  for (int i = 0; i < n; i++) copy[i] = from[i];
  if (n == 3) return -1;
  int last = n > 0 ? copy[n - 1] : 0;
  free(copy);
  return last;
}
int *middle_of_new(int n) {
  int *all = malloc(2 * n * sizeof *all);
  return all ? all + n : all;
}
void store_middle(int n, int **out) {
  int *all = malloc(2 * n * sizeof *all);
  if (all) *out = &all[n];
}
void free_by_middle(int n) {
  int *all = malloc(2 * n * sizeof *all);
  if (!all) return;
  int *middle = all + n;
  free(middle - n);
}
