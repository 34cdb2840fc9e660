#include <cstdio>
#include <memory>

struct Closer {
  void operator()(std::FILE *file) const {
    std::fclose(file);  // want: double-close
  }
};

bool hasMagic(const char *path) {
  std::unique_ptr<std::FILE, Closer> file(std::fopen(path, "rb"));
  if (!file)
    return false;
  int first = std::fgetc(file.get());
  if (first == EOF) {
    std::fclose(file.get());
    return false;
  }
  return first == 0x89;
}
