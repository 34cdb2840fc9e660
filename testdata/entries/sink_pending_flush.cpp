#include <cstdio>
#include <vector>

int nextEvent();

class Sink {
  std::vector<int> pending_;

public:
  virtual ~Sink() { flush(); }
  virtual void write(int value) = 0;
  void add(int value) { pending_.push_back(value); }
  void flush() {
    for (int value : pending_)
      write(value);  // warn: pure-virtual-call
    pending_.clear();
  }
};

struct Console : Sink {
  void write(int value) override { std::printf("%d\n", value); }
};

void pump() {
  Console console;
  while (int event = nextEvent()) {
    if (event == 1)
      console.flush();
    else
      console.add(event);
  }
}
