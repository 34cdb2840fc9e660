#include <memory>

int nextEvent();

enum class Kind { Key, Motion, Wheel };
struct Event {
  explicit Event(Kind kind) : kind(kind) {}
  virtual ~Event() = default;
  Kind kind;
};
struct Motion : Event {
  Motion() : Event(Kind::Motion) {}
  long distance = 3;
};

static std::unique_ptr<Event> decode(int code) {
  if (code == 1)
    return std::make_unique<Motion>();
  return std::make_unique<Event>(code == 2 ? Kind::Wheel : Kind::Key);
}

long travelled() {
  long total = 0;
  while (int code = nextEvent()) {
    auto event = decode(code);
    if (event->kind != Kind::Key)
      total += static_cast<Motion &>(*event).distance;  // warn: invalid-downcast
  }
  return total;
}
