// Which handler gets an exception. Each function lets none out, so a miss is a finding.
struct Error {
  virtual ~Error() = default;
  int code = 1;
};
struct Timeout : Error {};
struct Refused : Error {};
struct Both : Timeout, Refused {};
struct Secret : private Error {};
struct Note {
  long line = 7;
};
struct Tagged : Error, Note {};
struct Left : virtual Note {
  long left = 0;
};
struct Right : virtual Note {
  long right = 0;
};
struct Diamond : Left, Right {};
struct Abstract : virtual Note {
  virtual void run() = 0;
};
struct Concrete : Error, Abstract {
  void run() override {}
};
struct Point {
  int x;
  int *target;
  void move() noexcept {}
  void draw() {}
};
struct Pixel : Point {};
enum Status { failed };
enum class Level { high };
static void quiet() noexcept {}
static void loud() {}
static int number, *pointer = &number;

#define CATCHES(thrown, handler) try { throw thrown; } catch (handler) {}

void publicBase() noexcept { CATCHES(Timeout(), const Error &) }
void ambiguousBase() noexcept { CATCHES(Both(), Error &) } // want: uncaught-exception
void privateBase() noexcept { CATCHES(Secret(), Error &) } // want: uncaught-exception
void sharedBase() noexcept { CATCHES(Diamond(), Note) }
void derivedHandler() noexcept { CATCHES(Error(), Timeout &) } // want: uncaught-exception
void pointerToBase(Tagged *error) noexcept { CATCHES(error, const Note *) }
void pointerToObject(Tagged *error) noexcept { CATCHES(error, Tagged &) } // want: uncaught-exception
void dropsConst(const Tagged *error) noexcept { CATCHES(error, Note *) } // want: uncaught-exception
void abstractWithVirtualBase(Abstract *error) noexcept { CATCHES(error, Note *) }
void pointerToVoid() noexcept { CATCHES(&pointer, void *) }
void constToVoid() noexcept { CATCHES("text", void *) } // want: uncaught-exception
void addsConstAtEachLevel() noexcept { CATCHES(&pointer, const int *const *) }
void addsConstBelowOnly() noexcept { CATCHES(&pointer, const int **) } // want: uncaught-exception
void addsVolatile() noexcept { CATCHES(&pointer, volatile int *const *) }
void convertsBelowTheTop(Timeout **error) noexcept { CATCHES(error, Error *const *) } // want: uncaught-exception
void nullToPointer() noexcept { CATCHES(nullptr, Error *) }
void nullToMember() noexcept { CATCHES(nullptr, int Point::*) }
void nullToMethod() noexcept { CATCHES(nullptr, void (Point::*)()) }
void nullToNumber() noexcept { CATCHES(nullptr, long) } // want: uncaught-exception
void zeroToPointer() noexcept { CATCHES(0, int *) } // want: uncaught-exception
void member() noexcept { CATCHES(&Point::x, int Point::*) }
void memberAddsConst() noexcept { CATCHES(&Point::x, const int Point::*) }
void memberAddsConstBelow() noexcept { CATCHES(&Point::target, const int *const Point::*) }
void memberAddsConstBelowOnly() noexcept { CATCHES(&Point::target, const int *Point::*) } // want: uncaught-exception
void memberOfDerived() noexcept { CATCHES(&Point::x, int Pixel::*) } // want: uncaught-exception
void memberToVoid() noexcept { CATCHES(&Point::x, void *) } // want: uncaught-exception
void pointerToMemberPointer(int Point::**field) noexcept { CATCHES(field, const int Point::*const *) }
void methodDropsNoexcept() noexcept { CATCHES(&Point::move, void (Point::*)()) }
void methodGainsNoexcept() noexcept { CATCHES(&Point::draw, void (Point::*)() noexcept) } // want: uncaught-exception
void functionDropsNoexcept() noexcept { CATCHES(quiet, void (*)()) }
void functionGainsNoexcept() noexcept { CATCHES(loud, void (*)() noexcept) } // want: uncaught-exception
void dropsNoexceptBelow(void (**f)() noexcept) noexcept { CATCHES(f, void (*const *)()) } // want: uncaught-exception
void functionToVoid() noexcept { CATCHES(loud, void *) } // want: uncaught-exception
void arrayDecays() noexcept { CATCHES("text", const char[]) }
void pointerToArray(int (*row)[3]) noexcept { CATCHES(row, const int (*)[3]) }
void otherLength(int (*row)[3]) noexcept { CATCHES(row, int (*)[4]) } // want: uncaught-exception
void enumeration() noexcept { CATCHES(Level::high, Level) }
void enumerationToInt() noexcept { CATCHES(failed, int) } // want: uncaught-exception
void promotion() noexcept { CATCHES('c', int) } // want: uncaught-exception
void wideNumber() noexcept { CATCHES(u'c', char32_t) } // want: uncaught-exception
void anything() noexcept { CATCHES(1.5, ...) }

// The handler gets the right part, even where the distance depends on the complete object.
int adjustsPointer() {
  Concrete error;
  int *unset = nullptr;
  try {
    throw static_cast<Abstract *>(&error);
  } catch (Note *note) {
    if (note->line != 7)
      return *unset;
    return *unset + 1; // want: null-deref
  }
}

int catchesNull() {
  try {
    throw nullptr;
  } catch (Error *error) {
    return error->code; // want: null-deref
  }
}

int catchesPointerByReference() {
  try {
    throw pointer;
  } catch (int *const &target) {
    return *target;
  }
}

int catchesNullMember() {
  int *unset = nullptr;
  try {
    throw nullptr;
  } catch (int Point::*field) {
    return field == nullptr ? 0 : *unset;
  }
}
