// The stand-ins must leave a container as the real library would. Each check that fails is a null.
#include <list>
#include <map>
#include <memory>

static int one = 1;
static int *require(bool holds) { return holds ? &one : nullptr; }

template <class Range> static long digits(const Range &range) {
  long n = 0;
  for (const auto &item : range)
    n = 10 * n + item;
  return n;
}

static long erased(int key, int other) {
  std::map<int, int> map{{4, 0}, {2, 0}, {6, 0}, {1, 0}, {3, 0}, {5, 0}};
  map.erase(key);
  map.erase(other);
  long forward = 0, backward = 0, scale = 1;
  for (const auto &entry : map)
    forward = 10 * forward + entry.first;
  for (auto it = map.rbegin(); it != map.rend(); ++it, scale *= 10)
    backward += scale * it->first;
  return forward == backward ? forward : -1;
}
int erasing() { return *require(erased(4, 2) == 1356 && erased(1, 6) == 2345 && erased(6, 5) == 1234); }
int erasingIsKnown() {
  return *require(erased(2, 3) != 1456);  // want: null-deref
}

static long rearranged() {
  std::list<int> a{1, 2, 3}, b{4, 5}, none;
  a.splice(++a.begin(), b);
  a.reverse();
  a.swap(none);
  return digits(none) + digits(a) + digits(b);
}
int rearranging() { return *require(rearranged() == 32541); }
int rearrangingIsKnown() {
  return *require(rearranged() != 32541);  // want: null-deref
}

int weakOwner(bool drop) {
  auto owner = std::make_shared<int>(1);
  std::weak_ptr<int> watcher = owner;
  if (drop)
    owner.reset();
  return *watcher.lock();  // want: null-deref
}
