// Which override a virtual call runs, where the static type suggests another.
static int one = 1;
struct Source {
  virtual int *get() { return nullptr; }
  virtual int *retry() { return retry(); }
};
struct Filled : Source {
  int *get() override { return &one; }
  int *retry() override { return &one; }
};
struct Drained : Filled {
  int *get() override { return nullptr; }
  int *retry() override { return nullptr; }
};
static int *through(Source &source) { return source.get(); }

int qualifiedCallDoesNotRecurse() { return *Filled().Source::retry(); }
int qualifiedCallReachesOverride() { return *Drained().Source::retry(); } // want: null-deref
int qualifiedCallIsNotVirtual() { return *Filled().Source::get(); } // want: null-deref

static int *sliced(Source copy) { return through(copy); }
static int *copied(Filled copy) { return through(copy); }
int slicesToBase() { return *sliced(Filled()); } // want: null-deref
int slicesToMiddle() { return *copied(Drained()); }
int assignmentKeepsType() {
  Filled filled;
  static_cast<Source &>(filled) = Source();
  return *through(filled);
}

struct Holder {
  long padding = 0;
  Filled filled;
  Drained drained[3];
};
int member() {
  Holder h;
  return *through(h.filled);
}
int memberArray() {
  Holder h;
  return *through(h.drained[2]); // want: null-deref
}
static Filled row[7];
static Drained spent[7];
int globalArray() { return *through(row[3]); }
int spentGlobalArray() { return *through(spent[3]); } // want: null-deref
int heapArray() {
  Drained *all = new Drained[2];
  int *got = through(all[1]);
  delete[] all;
  return *got; // want: null-deref
}

// A pointer to a member of a base moves the object before the call.
struct Header {
  virtual ~Header() = default;
  long words[4] = {};
};
struct Packet : Header, Filled {
  long size() { return words[0]; }
};
int memberOfSecondBase() {
  Packet packet;
  int *(Packet::*get)() = &Filled::get;
  return *(packet.*get)();
}
