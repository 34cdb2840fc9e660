#include <cstdio>
#include <cstdlib>

struct Scratch {
  char *bytes = nullptr;

  void discard() {
    std::free(bytes);
    bytes = nullptr;
  }
};

void editLine() {
  Scratch scratch;
  for (int key; (key = std::getchar()) != EOF;) {
    if (key == '1' && !scratch.bytes)
      scratch.bytes = static_cast<char *>(std::malloc(80));
    else if (key == '2')
      scratch.discard();
  }
  scratch.discard();
}
