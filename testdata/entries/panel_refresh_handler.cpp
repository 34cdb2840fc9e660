#include <cstdio>
#include <cstring>
#include <functional>

struct Panel {
  std::function<void()> refresh;

  explicit Panel(bool eager) {
    refresh = [this] { draw(); };
    if (eager)
      std::puts("loading");
  }
  virtual ~Panel() = default;
  virtual void draw() = 0;
};

struct Clock : Panel {
  using Panel::Panel;
  void draw() override { std::puts("12:00"); }
};

void showPanel(const char *mode) {
  Clock clock(std::strcmp(mode, "eager") == 0);
  clock.refresh();
}
