// Pointers that outlive a variable.
#include <functional>
#include <string>
#include <string_view>

int *address(int n) {
  int copy = n, *p = &copy;
  return p; // want: use-after-scope
}

std::string_view view(int n) {
  std::string text(n & 63, 'x');
  return text; // want: use-after-scope
}

std::function<int()> counter() {
  int n = 0;
  return [&n] { return ++n; }; // want: use-after-scope
}

static void point(int **out) {
  int local = 1;
  *out = &local;
}

int throughArgument() {
  int *p;
  point(&p);
  return *p; // want: use-after-scope
}

int afterItsBlock() {
  int *p;
  {
    int inner = 1;
    p = &inner;
  }
  return *p; // want: use-after-scope
}

// The rest is correct.

std::function<int()> byValue() {
  int n = 0;
  return [n]() mutable { return ++n; };
}

static const int &larger(const int &a, const int &b) { return a < b ? b : a; }

int ofTheCaller(int a) {
  int b = 3;
  return larger(a, b);
}

static int *current;

static void scoped() {
  int local = 1;
  current = &local;
  ++*current;
}

int leftButNeverUsed() {
  scoped();
  return current != nullptr;
}
