#include <stdexcept>

class Mixer {
  int level_ = 0;

public:
  void set(int level) {
    if (level > 100)
      throw std::out_of_range("volume");  // want: uncaught-exception
    level_ = level;
  }
  int level() const { return level_; }
};

int setVolume(int level) noexcept {
  Mixer mixer;
  try {
    mixer.set(level);
  } catch (const std::runtime_error &) {
    return -1;
  }
  return mixer.level();
}
