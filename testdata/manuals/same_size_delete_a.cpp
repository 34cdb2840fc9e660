#include <cstdio>
struct Guard { ~Guard() { std::puts("guard"); } };
struct LoudGuard : Guard { ~LoudGuard() { std::puts("loud"); } };
void scope() {
  Guard *guard = new LoudGuard;
  delete guard; // known miss: non-virtual-delete
}
