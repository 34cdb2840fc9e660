#include "walk.h"
#include <stdlib.h>

void walk(void (*visit)(int), int key) { visit(key); }

static void release(void *slot) { free(*(void **)slot); }

void walk_with_scratch(void (*visit)(int), int key) {
  // Only with -fexceptions does an exception run the clean-up.
  __attribute__((cleanup(release))) char *scratch = malloc(16); // without -fexceptions: leak
  visit(key);
}

static struct entry only = {1};
struct entry *entry_find(int key) { return key == only.key ? &only : NULL; }

struct entry *entry_new(int key) {
  struct entry *e = malloc(sizeof *e);
  e->key = key;
  return e;
}

void entry_free(struct entry *e) { free(e); }

int entry_key(const struct entry *e) {
  return e->key; // want: null-deref
}
