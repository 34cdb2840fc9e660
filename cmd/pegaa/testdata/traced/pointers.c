// Ways in which C moves a pointer to a function. Each has a function of its own, so that no other
// way can bring it to the call.
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Action)(void);
#define ACTION(name) static void name(void) {}

struct Task { long id; Action run; };
struct Link { struct Link *next; };
struct Job { Action run; long pad[3]; struct Link link; Action done; };

ACTION(local)
static void constantInLocal(void) {
  Action a = local;
  a();
}

ACTION(variadic) ACTION(inList) ACTION(inCopy) ACTION(inStruct) ACTION(onStack)
static void runOne(int count, ...) {
  va_list list;
  va_start(list, count);
  va_arg(list, Action)();
  va_end(list);
}
static void runList(va_list list) { va_arg(list, Action)(); }
static void passList(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  runList(list);
  (void)va_arg(copy, Action);
  va_arg(copy, struct Task *)->run();
  va_end(copy);
  va_end(list);
}
static void runJob(int count, ...) {
  va_list list;
  va_start(list, count);
  va_arg(list, struct Task).run();
  va_arg(list, struct Job).done();
  va_end(list);
}
static void variadicArguments(void) {
  runOne(1, variadic);
  passList(2, inList, &(struct Task){1, inCopy});
  runJob(2, (struct Task){1, inStruct}, (struct Job){.done = onStack});
}

ACTION(before) ACTION(after) ACTION(byInteger)
static void containerOf(void) {
  struct Job *job = calloc(1, sizeof *job);
  job->run = before;
  job->done = after;
  struct Link *volatile link = &job->link;
  struct Job *found = (struct Job *)((char *)link - offsetof(struct Job, link));
  found->run();
  found->done();
}
static void integerOffset(void) {
  struct Job job = {.done = byInteger};
  struct Link *volatile link = &job.link;
  ((struct Job *)((uintptr_t)link - offsetof(struct Job, link)))->done();
}

ACTION(pastHeader) ACTION(pastBytes) ACTION(byOffset) ACTION(flexible)
struct Header { long size, tag; };
static void afterHeader(void) {
  struct Header *h = malloc(sizeof *h + sizeof(struct Task));
  ((struct Task *)(h + 1))->run = pastHeader;
  void *volatile payload = h + 1;
  ((struct Task *)payload)->run();
}
static void byteOffset(void) {
  struct Job *job = malloc(sizeof *job);
  job->done = pastBytes;
  (*(Action *)((char *)job + offsetof(struct Job, done)))();
}
static void runAt(void *object, size_t offset) { (*(Action *)((char *)object + offset))(); }
static void varyingOffset(void) {
  struct Job *job = malloc(sizeof *job);
  job->done = byOffset;
  runAt(job, offsetof(struct Job, done));
}
static void flexibleArray(int n) {
  struct { long count; Action all[]; } *list = malloc(8 + 2 * sizeof(Action));
  list->all[1] = flexible;
  list->all[n]();
}

ACTION(grown) ACTION(copied) ACTION(copiedTail) ACTION(bytewise) ACTION(inUnion) ACTION(tagged)
static void copyBytes(void *to, const void *from, size_t size) { memcpy(to, from, size); }
static void copies(size_t size) {
  struct Task *tasks = malloc(sizeof *tasks);
  tasks->run = grown;
  tasks = realloc(tasks, 4 * sizeof *tasks);
  tasks->run();

  struct Task from = {1, copied}, to;
  memcpy(&to, &from, size);
  to.run();

  struct { long first; struct Task task; } outer = {1, {2, copiedTail}};
  struct Task tail;
  copyBytes(&tail, &outer.task, sizeof tail);
  tail.run();
}
static void disguises(void) {
  union { long number; Action action; } u = {.action = inUnion}, v;
  v.number = u.number;
  v.action();

  static struct Task task = {1, tagged};
  volatile uintptr_t bits = (uintptr_t)&task | 1;
  ((struct Task *)(bits & ~(uintptr_t)1))->run();
}

ACTION(swapped) ACTION(exchanged)
static void atomics(void) {
  static _Atomic(Action) first, second;
  Action none = NULL;
  atomic_compare_exchange_strong(&first, &none, swapped);
  atomic_load(&first)();
  atomic_exchange(&second, exchanged);
  atomic_exchange(&second, NULL)();
}

static int ignoresArguments() { return 0; }
static void otherSignatures(void) {
  int (*volatile fewer)(int, int) = ignoresArguments;
  fewer(1, 2);
}

ACTION(returned) ACTION(inTable) ACTION(inRow)
static struct Task makeTask(void) { return (struct Task){1, returned}; }
static const struct { const char *name; Action run; } table[] = {{"none", NULL}, {"some", inTable}, {0}};
static struct { long id; Action steps[4]; } rows[12] = {{1, {0}}, {2, {NULL, inRow}}};
static void tables(int n) {
  makeTask().run();
  table[n].run();
  rows[n].steps[n]();
}

int main(int argc, char **argv) {
  constantInLocal();
  variadicArguments();
  containerOf();
  integerOffset();
  afterHeader();
  byteOffset();
  varyingOffset();
  flexibleArray(argc);
  copies(argc * sizeof(struct Task));
  disguises();
  atomics();
  otherSignatures();
  tables(argc);
}
