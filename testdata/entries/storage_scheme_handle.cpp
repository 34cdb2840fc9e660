#include <memory>
#include <string>

struct Storage {
  virtual ~Storage() = default;
};
struct Disk : Storage {
  int blockSize = 4096;
};
struct Memory : Storage {};

static std::unique_ptr<Storage> openStorage(const std::string &location) {
  if (location == "mem:")
    return std::make_unique<Memory>();
  return std::make_unique<Disk>();
}

int blockSizeOf(const char *location) {
  auto storage = openStorage(location);
  auto *disk = dynamic_cast<Disk *>(storage.get());
  return disk->blockSize;  // want: null-deref-after-cast
}
