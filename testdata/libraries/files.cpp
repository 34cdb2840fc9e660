// Files and other things that the C library hands out.
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

int firstByte(const char *path) {
  FILE *file = std::fopen(path, "r");  // want: leak
  if (!file)
    return -1;
  int c = std::fgetc(file);
  if (c == EOF)
    return -1;
  std::fclose(file);
  return c;
}

FILE *handedOn(const char *path) {
  int fd = open(path, O_RDONLY);
  return fd < 0 ? nullptr : fdopen(fd, "r");
}

void eachOpenIsItsOwn(const char *path) {
  int first = open(path, O_RDONLY), second = open(path, O_RDONLY);
  close(first);
  close(second);
}

void endsOfAPipe(bool early) {
  int ends[2];
  if (pipe(ends) != 0)
    return;
  if (early)
    close(ends[1]);
  for (int end : ends)
    close(end);  // want: double-close
}

void retried(const char *path) {
  int fd = open(path, O_RDONLY);
  while (close(fd) < 0 && errno == EINTR) {
  }
}

int copyOfAName(const char *name) {
  char *copy = strdup(name);  // want: leak
  if (!*copy)
    return 0;
  int first = *copy;
  std::free(copy);
  return first;
}

int grown() {
  auto *numbers = static_cast<int *>(std::calloc(2, sizeof(int)));
  int *second = numbers + 1;
  numbers = static_cast<int *>(std::realloc(numbers, 4000 * sizeof(int)));
  int n = *second;  // want: use-after-free
  std::free(numbers);
  return n;
}

void printedAddress(char *out) { std::snprintf(out, 32, "%p", std::malloc(8)); }

void addressInBytes(unsigned char *out) {
  void *block = std::malloc(8);
  for (std::size_t i = 0; i < sizeof block; ++i)
    out[i] = reinterpret_cast<unsigned char *>(&block)[i];
}

static int byTarget(const void *a, const void *b) {
  return **static_cast<int *const *>(a) - **static_cast<int *const *>(b);  // want: null-deref
}
int sorted(bool withGap) {
  int x = 2, y = 1, *pointers[] = {&x, &y, withGap ? nullptr : &x};
  std::qsort(pointers, 3, sizeof *pointers, byTarget);
  return *pointers[0];
}
