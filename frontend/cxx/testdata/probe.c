// The frame for the calls that manual_test.go generates.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char zeros[4096];
static char *buffer(void) { return calloc(1, 4096); }

static const char *path(void) {
  unlink("file");
  int fd = open("file", O_RDWR | O_CREAT, 0600);
  write(fd, "1 1 1\n", 6);
  close(fd);
  return "file";
}

static long descriptor(void) { return open(path(), O_RDWR); }
static FILE *stream(void) { return fopen(path(), "r+"); }

static int run, absent, wrong;

static void judge(const char *name, const char *what, int mustCrash, int status) {
  run++;
  if (mustCrash ? !WIFSIGNALED(status) : status != 0) {
    wrong++;
    printf("%s: %s gives the status %#x\n", name, what, status);
  }
}

#define PROBE(name, what, mustCrash, code) { \
  void *function = dlsym(RTLD_DEFAULT, name); \
  int status, child = function ? (fflush(stdout), fork()) : -1; \
  if (child == 0) { \
    for (int fd = 0; fd < 3; fd++) dup2(open("/dev/null", O_RDWR), fd); \
    code \
  } else if (child > 0 && waitpid(child, &status, 0) > 0) { \
    judge(name, what, mustCrash, status); \
  } else { \
    absent++; \
  } \
}

int main(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  PROBES
  printf("%d probes ran, and %d are of functions that this library lacks\n", run, absent);
  return wrong > 0 || run < 4 * absent;
}
