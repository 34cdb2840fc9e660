// A program that handles a failed allocation in most places.
#include <stdlib.h>
#include <string.h>

static void *take(size_t size) { return malloc(size); }

char *copy_of(const char *text, size_t size) {
  char *copy = take(size);
  if (!copy)
    return NULL;
  return memcpy(copy, text, size);
}

struct pair { int first, second; };

struct pair *pair_of(int n) {
  struct pair *made = take(sizeof *made);
  made->first = made->second = n; // warn: null-deref
  return made;
}

// The test of a list's head is none of the allocations that have made its links.
struct link { struct link *next; };

int count_down(int n) {
  struct link *head = NULL;
  for (int i = 0; i < n; i++) {
    struct link *made = calloc(1, sizeof *made);
    made->next = head;
    head = made;
  }
  return head != NULL && n > 100 ? (exit(0), 0) : (exit(1), 1);
}
