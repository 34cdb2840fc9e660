#include <functional>
#include <stdexcept>
#include <vector>

int nextEvent();

static void flushJournal() {
  throw std::runtime_error("journal is read-only");  // warn: uncaught-exception
}

struct Hooks {
  std::vector<std::function<void()>> pending;
  ~Hooks() {
    for (auto &hook : pending) {
      hook();
    }
  }
};

void serve() {
  Hooks hooks;
  while (int event = nextEvent()) {
    if (event == 2)
      hooks.pending.push_back(flushJournal);
  }
}
