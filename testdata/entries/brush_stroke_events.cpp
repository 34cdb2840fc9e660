#include <memory>

int nextEvent();

struct Tool {
  virtual ~Tool() = default;
};
struct Brush : Tool {
  int radius = 4;
};
struct Eraser : Tool {};

int replayStrokes() {
  std::unique_ptr<Tool> tool = std::make_unique<Brush>();
  int painted = 0;
  while (int event = nextEvent()) {
    if (event == 1)
      tool = std::make_unique<Eraser>();
    else if (event == 2)
      tool = std::make_unique<Brush>();
    else
      painted += dynamic_cast<Brush *>(tool.get())->radius;  // warn: null-deref-after-cast
  }
  return painted;
}
