// Functions that are defined elsewhere, and what may be believed of them.
#include <unistd.h>

bool tracing();
void die(const char *why);

int asksTwice(int x) {
  int *trace = nullptr;
  if (tracing())
    trace = new int;
  x *= 2;
  if (tracing())
    delete trace;
  return x;
}

int asksTwiceEachRound(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    int *trace = nullptr;
    if (tracing())
      trace = new int;
    sum += i;
    if (tracing())
      delete trace;
  }
  return sum;
}

int cleansUpAndDies(int n) {
  int *p = new int(n);
  if (n < 0) {
    delete p;
    die("negative");
  }
  int v = *p;
  delete p;
  return v;
}

void restores(int fd) {
  int saved = dup(fd);
  close(fd);
  dup2(saved, fd);
  close(saved);
  close(fd);
}

void restoresAnother(int fd, int other) {
  int saved = dup(fd);
  close(fd);
  dup2(saved, other);
  close(fd); // want: double-close
}
