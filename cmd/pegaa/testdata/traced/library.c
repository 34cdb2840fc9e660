// Pointers that the C library holds, or hands to a callback.
#define _GNU_SOURCE
#include <pthread.h>
#include <search.h>
#include <signal.h>
#include <stdlib.h>

typedef void (*Action)(void);
#define ACTION(name) static void name(void) {}

struct Task { long id; Action run; };

ACTION(inThread) ACTION(joined) ACTION(specific) ACTION(atThreadExit)
static void *work(void *task) {
  static struct Task result = {1, joined};
  ((struct Task *)task)->run();
  return &result;
}
static void release(void *task) { ((struct Task *)task)->run(); }
static pthread_key_t key;
static void *keep(void *unused) {
  static struct Task task = {1, specific};
  pthread_setspecific(key, &task);
  ((struct Task *)pthread_getspecific(key))->run();
  return NULL;
}
static void threads(void) {
  struct Task task = {1, inThread};
  pthread_t thread;
  void *result;
  pthread_create(&thread, NULL, work, &task);
  pthread_join(thread, &result);
  ((struct Task *)result)->run();
  pthread_key_create(&key, release);
  pthread_create(&thread, NULL, keep, NULL);
  pthread_join(thread, NULL);
}

ACTION(compared) ACTION(searched) ACTION(context) ACTION(inTree)
static int compare(const void *a, const void *b) {
  ((const struct Task *)a)->run();
  return 0;
}
static int same(const void *a, const void *b) { return 0; }
static int compareIn(const void *a, const void *b, void *task) {
  ((struct Task *)task)->run();
  return 0;
}
static void sorting(void) {
  struct Task tasks[] = {{1, compared}, {2, compared}}, sorted[] = {{1, searched}}, extra = {1, context}, leaf = {1, inTree};
  qsort(tasks, 2, sizeof *tasks, compare);
  ((struct Task *)bsearch(tasks, sorted, 1, sizeof *sorted, same))->run();
  qsort_r(tasks, 2, sizeof *tasks, compareIn, &extra);
  void *root = NULL;
  tsearch(&leaf, &root, same);
  (*(struct Task **)tfind(&leaf, &root, same))->run();
}

static void firstHandler(int number) {}
static void secondHandler(int number) {}
static void signals(void) {
  signal(SIGUSR1, firstHandler);
  signal(SIGUSR1, SIG_DFL)(0);
  struct sigaction action = {.sa_handler = secondHandler}, old;
  sigaction(SIGUSR2, &action, NULL);
  sigaction(SIGUSR2, NULL, &old);
  old.sa_handler(0);
}

ACTION(aligned) ACTION(alignedToo)
static void fill(struct Task *task, Action run) { task->run = run; }
static void allocators(void) {
  void *memory;
  if (posix_memalign(&memory, 64, sizeof(struct Task)) == 0) {
    fill(memory, aligned);
    ((struct Task *)memory)->run();
  }
  struct Task *task = aligned_alloc(64, 64);
  task->run = alignedToo;
  task->run();
}

int main(void) {
  threads();
  sorting();
  signals();
  allocators();
}
