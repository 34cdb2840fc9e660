// Dynamic exception specifications, as before C++17.
#pragma clang diagnostic ignored "-Wdynamic-exception-spec"
struct Error {};
struct Timeout : Error {};
struct Fatal {};

static void keeps() throw(Error, int) { throw Timeout(); }
static void breaks() throw(Error, int) { throw Fatal(); } // want: uncaught-exception
static void allowsNothing() throw() { throw Error(); } // want: uncaught-exception

int passesOn() {
  int *unset = nullptr;
  try {
    keeps();
  } catch (Timeout &) {
    return *unset; // want: null-deref
  }
  return 0;
}

int neverArrives(bool first) {
  int *unset = nullptr;
  try {
    first ? breaks() : allowsNothing();
  } catch (...) {
    return *unset;
  }
  return 0;
}
