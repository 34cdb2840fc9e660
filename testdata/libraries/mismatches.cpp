// Memory that is freed by the wrong function, or at the wrong address.
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

struct Plain { int n; };
struct Counted { ~Counted() { ++ended; } static int ended; int n; };

void arrayAsOne() {
  int *numbers = new int[4];
  delete numbers; // want: mismatched-free
}

void countedArrayAsOne() {
  Counted *all = new Counted[4];
  delete all; // want: mismatched-free
}

void oneAsArray() {
  Plain *one = new Plain;
  delete[] one; // want: mismatched-free
}

void mallocAsNew() {
  Plain *one = static_cast<Plain *>(std::malloc(sizeof(Plain)));
  delete one; // want: mismatched-free
}

void copyAsArray() {
  char *copy = strdup("text");
  delete[] copy; // want: mismatched-free
}

void newAsMalloc() {
  Plain *one = new Plain;
  std::free(one); // want: mismatched-free
}

void growsNew() {
  char *text = new char[4];
  std::free(std::realloc(text, 8)); // want: mismatched-free
}

void holdsArray() {
  std::unique_ptr<int> numbers(new int[4]);
} // want: mismatched-free

void skipsBlank() {
  char *text = strdup(" text");
  while (*text == ' ')
    text++;
  std::free(text); // want: mismatched-free
}

void freesLocal(int size) {
  char small[16], *text = size > 16 ? static_cast<char *>(std::malloc(size)) : small;
  std::free(text); // want: mismatched-free
}

static void drop(const char *name) {
  std::free(const_cast<char *>(name)); // want: mismatched-free
}

void freesLiteral() { drop("none"); }

void matches(int size) {
  delete[] new Counted[4];
  delete new Counted;
  std::unique_ptr<int[]> numbers(new int[4]);
  ::operator delete(::operator new(8));
  char small[16], *text = size > 16 ? static_cast<char *>(std::malloc(size)) : small;
  if (text != small)
    std::free(text);
  Plain *placed = new (std::malloc(sizeof(Plain))) Plain;
  std::free(placed);
}

// The header lies before what the caller gets.
static char *withHeader(int size) { return static_cast<char *>(std::malloc(size + 8)) + 8; }

void freesHeader() { std::free(withHeader(4) - 8); }

struct Name { const char *text; bool isOwned; };

static void release(Name &name) {
  if (name.isOwned)
    std::free(const_cast<char *>(name.text));
}

void borrowsName(Name &other) {
  Name name{"none", other.isOwned && false};
  release(name);
  other.text = "none";
  release(other); // whether it owns that is its callers' business
}
