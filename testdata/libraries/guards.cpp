// Checks that stop the program in code that is not at hand.
#include <cassert>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <stdexcept>
#include <string>

void fatal(const char *why);
void require(bool condition);
void trace(const char *what);

static int slots[4];
static int *slot(int i) { return i < 0 || i > 3 ? nullptr : &slots[i]; }
static void giveUp() { fatal("giving up"); }

int testsThePointer(int i) {
  int *p = slot(i);
  if (!p)
    fatal("no slot");
  return *p;
}

int testsTheIndex(int i) {
  if (i < 0 || i > 3)
    giveUp();
  return *slot(i);
}

int requiresThePointer(int i) {
  int *p = slot(i);
  require(p != nullptr);
  return *p;
}

int asserts(int i) {
  assert(i >= 0 && i < 4);
  return *slot(i);
}

int traps(int i) {
  int *p = slot(i);
  if (!p)
    __builtin_trap();
  return *p;
}

int raises(int i) {
  if (i < 0 || i > 3)
    std::raise(SIGTERM);
  return *slot(i);
}

int assumes(int i) {
  __builtin_assume(i >= 0);
  __builtin_assume(i < 4);
  return *slot(i);
}

int trustsErrno(const char *path) {
  const char *problem = nullptr;
  errno = 0;
  std::FILE *file = std::fopen(path, "r");
  if (errno)
    problem = "cannot open";
  return file ? std::fclose(file) : *problem;
}

int assertsTooLittle(int i) {
  assert(i < 4);
  trace("reading");
  return *slot(i); // want: null-deref
}

int recoversInAHandler() {
  int *p = nullptr;
  try {
    std::string("short").at(40);
  } catch (const std::out_of_range &) {
    p = slots;
  }
  return *p;
}

static int *load(int i) {
  if (i == 7)
    throw std::runtime_error("unlucky");
  return slots;
}

int forgetsInAHandler(int i) {
  int *p = nullptr;
  try {
    p = load(i);
  } catch (const std::exception &) {
  }
  return *p; // want: null-deref
}
