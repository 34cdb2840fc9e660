#include <vector>

struct Frame {
  int milliseconds = 40;
};

int animate(int count) {
  std::vector<Frame *> frames;
  for (int i = 0; i < count; ++i)
    frames.push_back(new Frame);
  if (count > 1)
    frames.push_back(new Frame(*frames.front()));

  int duration = 0;
  for (const Frame *frame : frames)
    duration += frame->milliseconds;
  for (Frame *frame : frames)
    delete frame;
  return duration;
}
