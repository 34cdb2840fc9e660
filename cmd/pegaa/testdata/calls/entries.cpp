// A library in which only an object from outside can lead to the overrides.
struct Source {
  virtual int read(int size) = 0;
  virtual int *peek(int *spare) = 0;
};

struct Lazy : Source {
  int read(int size) override;
  int *peek(int *spare) override;
};

static int *buffer, storage;

int Lazy::read(int size) {
  if (size > 0)
    buffer = &storage;
  return *buffer; // null-deref
}

// No caller is known to have a Lazy, so the null that one passes is no proof.
int *Lazy::peek(int *spare) { return *spare ? spare : nullptr; }

int drain(Source &source) { return source.read(1) + *source.peek(nullptr); }
