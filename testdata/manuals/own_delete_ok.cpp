// Only the plain forms are replaced. The sized delete and those for arrays call them.
#include <cstdlib>
#include <new>
static int live;
void *operator new(std::size_t n) { ++live; return std::malloc(n); }
void operator delete(void *p) noexcept { --live; std::free(p); }
int main() {
  delete new int;
  delete[] new char[4];
  int *p = live == 0 ? &live : nullptr;
  return *p;
}
