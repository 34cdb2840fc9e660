#include <fcntl.h>
#include <unistd.h>
#include <utility>
#include <vector>

class Device {
  int descriptor_;

public:
  explicit Device(const char *path) : descriptor_(open(path, O_RDONLY)) {}
  Device(Device &&other) noexcept : descriptor_(other.descriptor_) {}
  ~Device() {
    if (descriptor_ >= 0)
      close(descriptor_);  // want: double-close
  }
};

int openDevices(const char *path, int count) {
  std::vector<Device> pool;
  for (int i = 0; i < count; ++i)
    pool.emplace_back(path);
  return static_cast<int>(pool.size());
}
