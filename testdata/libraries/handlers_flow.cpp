// Where an exception goes: rethrows, nested handlers, destructors and noexcept overrides.
struct Error {
  int code;
};
struct Fatal {};
static void fail(int code) { throw Error{code}; }

struct Connection {
  Connection(int port) try : port(port) {
    if (port == 0)
      fail(1);
  } catch (Error &) {
  } // want: uncaught-exception
  int port;
};
void constructorRethrows() noexcept { Connection c(0); }

static int guarded(int n) try {
  fail(n);
  return 0;
} catch (Error &e) {
  return e.code;
}
int functionTryBlock() noexcept { return guarded(2); }

static int classify() {
  try {
    throw; // want: uncaught-exception
  } catch (Error &e) {
    return e.code;
  }
}
int rethrowsInCallee() noexcept {
  try {
    fail(3);
  } catch (...) {
    int *unset = nullptr;
    return classify() == 3 ? 0 : *unset;
  }
  return 0;
}
int rethrowsWhatCalleeMisses() noexcept {
  try {
    throw Fatal();
  } catch (...) {
    return classify();
  }
}

void rethrowsTheOuterOne() noexcept {
  try {
    try {
      throw Fatal();
    } catch (Fatal &) {
      try {
        fail(4);
      } catch (Error &) {
      }
      throw;
    }
  } catch (Fatal &) {
  }
}

void siblingHandlerDoesNotCatch() noexcept {
  try {
    fail(5);
  } catch (Error &) {
    throw Fatal(); // want: uncaught-exception
  } catch (Fatal &) {
  }
}

// A handler that runs during unwinding leaves the exception in flight as it was.
struct Careful {
  ~Careful() {
    try {
      fail(6);
    } catch (Error &) {
    }
  }
};
void catchesWhileUnwinding() noexcept {
  try {
    try {
      Careful c;
      throw Fatal();
    } catch (Fatal &) {
      throw;
    }
  } catch (Fatal &) {
  }
}
static void unwindsCarefully() {
  Careful c;
  throw 7; // want: uncaught-exception
}
void missesAfterUnwinding() noexcept {
  try {
    unwindsCarefully();
  } catch (Error &) {
  }
}

struct Flusher {
  ~Flusher() { throw Error{8}; } // want: uncaught-exception
};
void destructorIsNoexcept() {
  try {
    Flusher f;
  } catch (...) {
  }
}
struct Commit {
  ~Commit() noexcept(false) { throw Error{9}; }
};
void destructorMayThrow() noexcept {
  try {
    Commit c;
  } catch (Error &) {
  }
}
struct Rollback {
  ~Rollback() noexcept(false) { throw Error{10}; } // want: uncaught-exception
};
void throwsWhileUnwinding() {
  try {
    Rollback r;
    throw Fatal();
  } catch (...) {
  }
}

struct Named {
  virtual ~Named() = default;
  long id = 0;
};
struct Task {
  virtual void run() {}
};
struct Strict : Task {
  void run() noexcept override { throw Error{11}; } // want: uncaught-exception
};
struct StrictSecond : Named, Task {
  void run() noexcept override { throw Error{12}; } // want: uncaught-exception
};
struct StrictShared : Named, virtual Task {
  long more = 0;
  void run() noexcept override { throw Error{13}; } // want: uncaught-exception
};
struct Lenient : Named, Task {
  void run() override { throw Error{14}; }
};
template <class T> static void attempt() noexcept {
  T object;
  Task *task = &object;
  try {
    task->run();
  } catch (Error &) {
  }
}
void strictOverride() { attempt<Strict>(); }
void strictThroughThunk() { attempt<StrictSecond>(); }
void strictThroughVirtualThunk() { attempt<StrictShared>(); }
void lenientOverride() { attempt<Lenient>(); }

int keepsPointerPastHandler() {
  const Error *kept = nullptr;
  try {
    fail(15);
  } catch (const Error &e) {
    kept = &e;
  }
  return kept->code; // want: use-after-free
}
int keepsPointerPastRethrow() {
  const Error *kept = nullptr;
  try {
    try {
      fail(16);
    } catch (const Error &e) {
      kept = &e;
      throw;
    }
  } catch (...) {
    return classify() + kept->code;
  }
  return 0;
}
int keepsCopy() {
  Error kept{0};
  try {
    fail(17);
  } catch (const Error &e) {
    kept = e;
  }
  return kept.code;
}
