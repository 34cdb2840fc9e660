#include <functional>
#include <memory>

struct Meter {
  int reading = 7;
};

static std::function<int()> readerOf(const std::shared_ptr<Meter> &meter) {
  return [source = meter.get()] {
    return source->reading;  // want: use-after-free
  };
}

int readMeter(int ageInYears) {
  auto meter = std::make_shared<Meter>();
  std::function<int()> read = readerOf(meter);
  if (ageInYears > 15)
    meter = std::make_shared<Meter>();
  return read();
}
