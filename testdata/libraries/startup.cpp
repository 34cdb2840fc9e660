// A call that an initialiser makes on one side of a branch casts no doubt on the entries.
void note(const char *what);

static int setUp(bool verbose) {
  if (verbose)
    note("starting");
  return 1;
}

int ready = setUp(true);

int readsNothing() {
  int *p = nullptr;
  return *p; // want: null-deref
}
