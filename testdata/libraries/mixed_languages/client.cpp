// Exceptions and pointers that cross between C++ and C.
#include "walk.h"

struct Stop {};
struct Corrupt {};
static void stop(int key) {
  if (key == 3)
    throw Stop();
}
static void reject(int) { throw Corrupt(); } // want: uncaught-exception

void catchesBeyondC() noexcept {
  try {
    walk(stop, 3);
  } catch (Stop &) {
  }
}

void missesBeyondC() noexcept {
  try {
    walk(reject, 3);
  } catch (Stop &) {
  }
}

void cleansUpInC() noexcept {
  try {
    walk_with_scratch(stop, 3);
  } catch (Stop &) {
  }
}

int skipsAssignment(int key) {
  entry *found = nullptr;
  try {
    walk(stop, key);
    found = entry_find(1);
  } catch (Stop &) {
  }
  return found->key; // want: null-deref
}

int nullFromC() { return entry_find(2)->key; } // want: null-deref
int nullToC() { return entry_key(nullptr); }
int foundInC() { return entry_key(entry_find(1)); }

int freedInC() {
  entry *e = entry_new(1);
  entry_free(e);
  return e->key; // want: use-after-free
}
