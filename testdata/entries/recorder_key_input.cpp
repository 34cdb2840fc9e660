#include <cstdio>
#include <memory>

struct Take {
  int samples = 0;
};

int record() {
  std::unique_ptr<Take> take;
  bool recording = false;
  int kept = 0;
  for (int key; (key = std::getchar()) != EOF;) {
    if (key == '1') {
      take = std::make_unique<Take>();
      recording = true;
    } else if (key == '2') {
      take.reset();
      recording = false;
    } else if (recording) {
      kept = ++take->samples;
    }
  }
  return kept;
}
