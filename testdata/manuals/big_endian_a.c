// flags: --target=powerpc64-linux-gnu
static const union { unsigned whole; unsigned char part[4]; } fixed = {0x01020304};
static int cell;
int first(void) {
  union { unsigned whole; unsigned char part[4]; } made = {0};
  made.whole = 0x01020304;
  int *p = made.part[0] == 1 && fixed.part[3] == 4 ? &cell : 0;
  return *p;
}
int last(void) {
  int *p = fixed.part[0] == 4 ? &cell : 0;
  return *p; // want: null-deref
}
