// Deletes through a base, with and without a virtual destructor.
#include <memory>

struct Plain {
  long id = 0;
};
struct Larger : Plain {
  long more = 0;
};
struct Extra {
  long extra = 0;
};
struct Second : Extra, Plain {};
struct Handler {
  virtual void handle() {}
  long id = 0;
};
struct Logger : Handler {
  void handle() override {}
  long lines = 0;
};
struct Closing {
  virtual void close() {}
  ~Closing() { closed = true; }
  bool closed = false;
};
struct Socket : Closing {};
struct Safe {
  virtual ~Safe() = default;
};
struct SafeChild : Safe {
  long more = 0;
};
struct SafeSecond : Handler, Safe {};

#define MAKE(Base, Class) Base *object = new Class

void largerObject() { MAKE(Plain, Larger); delete object; } // want: non-virtual-delete
void otherAddress() { MAKE(Plain, Second); delete object; } // want: non-virtual-delete
void withVirtualMethods() { MAKE(Handler, Logger); delete object; } // want: non-virtual-delete
void ofEqualSize() { MAKE(Closing, Socket); delete object; } // want: non-virtual-delete
void virtualDestructor() { MAKE(Safe, SafeChild); delete object; }
void virtualDestructorInSecondBase() { MAKE(Safe, SafeSecond); delete object; }
void ownClass() { MAKE(Logger, Logger); delete object; }
void ownClassWithDestructor() { MAKE(Socket, Socket); delete object; }
void castBackFirst() { MAKE(Plain, Second); delete static_cast<Second *>(object); }

void uniqueOwner() { std::unique_ptr<Handler> owner = std::make_unique<Logger>(); } // want: non-virtual-delete
void uniqueOwnerOfSafe() { std::unique_ptr<Safe> owner = std::make_unique<SafeChild>(); }
void sharedOwner() { std::shared_ptr<Handler> owner = std::make_shared<Logger>(); }
void sharedOwnerOfPointer() { std::shared_ptr<Plain> owner(new Second); }
void sharedOwnerOfBasePointer() { MAKE(Plain, Larger); std::shared_ptr<Plain> owner(object); } // want: non-virtual-delete

void arrayOfOwnClass() { MAKE(SafeChild, SafeChild[3]); delete[] object; }
void arrayThroughBase() { MAKE(Safe, SafeChild[3]); delete[] object; } // want: non-virtual-delete

// An object with room after it is freed with its own operator, or with no size.
struct Buffer {
  long size;
  static void operator delete(void *p) { ::operator delete(p); }
};
void trailingRoom() { delete new (::operator new(sizeof(Buffer) + 64)) Buffer; }
void rawMemory() { ::operator delete(::operator new(64)); }
