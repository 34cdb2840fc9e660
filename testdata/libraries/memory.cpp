// Nulls that travel through memory in the forms that compilers give it.
#include <cstdint>
#include <cstdlib>
#include <cstring>

struct Buffer {
  int *data;
  int size;
  unsigned owned : 1, shared : 1;
};
static int cell;

int zeroed() {
  Buffer b;
  std::memset(&b, 0, sizeof b);
  return *b.data; // want: null-deref
}

int allocatedAsZeros() {
  auto *b = static_cast<Buffer *>(std::calloc(1, sizeof(Buffer)));
  return b->data[2]; // want: null-deref
}

int *allocationNeverFails() {
  int *p = static_cast<int *>(std::malloc(sizeof(int)));
  *p = 1;
  return p;
}

static Buffer emptyBuffer() { return {nullptr, 0, 0, 0}; }
int returnedInRegisters() {
  Buffer copy = emptyBuffer();
  return *copy.data; // want: null-deref
}

int guardedByABit() {
  Buffer b;
  b.data = nullptr;
  b.owned = 0;
  b.shared = 1;
  return b.owned ? *b.data : 0;
}

int guardedByTheWrongBit() {
  Buffer b;
  b.data = nullptr;
  b.owned = 0;
  b.shared = 1;
  return b.shared ? *b.data : 0; // want: null-deref
}

int tagged(bool present) {
  std::uintptr_t word = reinterpret_cast<std::uintptr_t>(present ? &cell : nullptr) | 1;
  return *reinterpret_cast<int *>(word & ~std::uintptr_t{1}); // want: null-deref
}

int chosenFromATable(unsigned i) {
  int *table[] = {&cell, &cell, nullptr, &cell};
  return *table[i % 4]; // want: null-deref
}

int boundToAReference() {
  int *p = nullptr;
  int &r = *p; // want: null-deref
  return r;
}

int calledThroughNull(bool wanted) {
  int (*hook)() = wanted ? zeroed : nullptr;
  return wanted ? 0 : hook(); // want: null-deref
}

static int length(const char *text) {
  return static_cast<int>(std::strlen(text)); // want: null-deref
}
int lengthOfNothing() { return length(nullptr); }
