// Ways in which C++ brings an object to a virtual call. Each has a class of its own, so that no
// other way can bring it there.
#include <algorithm>
#include <any>
#include <cstdarg>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ostream>
#include <set>
#include <stdexcept>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

struct Base {
  virtual ~Base() {}
  virtual void run() const {}
  void plain() const {}
};
template <int> struct Kind : Base {
  void run() const override {}
};

static bool isOdd(int n) { return n % 2; }
static void algorithms() {
  int numbers[] = {1, 2, 3};
  std::partition(numbers, numbers + 3, isOdd);
  std::for_each(numbers, numbers + 3, isOdd);
}

static void containers() {
  std::vector<std::unique_ptr<Base>> vector;
  vector.push_back(std::make_unique<Kind<1>>());
  vector.emplace_back();
  vector[0]->run();
  std::deque<Base *> deque{new Kind<2>};
  deque.front()->run();
  std::list<std::shared_ptr<Base>> list{std::make_shared<Kind<3>>()};
  for (auto &b : list) b->run();
  std::map<int, Base *> map{{1, new Kind<4>}, {2, new Kind<5>}};
  for (auto &entry : map) entry.second->run();
  std::unordered_map<int, Base *> hashed{{1, new Kind<6>}};
  hashed[1]->run();
  std::vector<Kind<7>> values(2);
  static_cast<Base &>(values[1]).run();
}

static void wrappers() {
  std::any any = static_cast<Base *>(new Kind<10>);
  std::any_cast<Base *>(any)->run();
  std::variant<int, Kind<11>> variant = Kind<11>();
  static_cast<Base &>(std::get<1>(variant)).run();
  std::optional<Kind<12>> optional = Kind<12>();
  static_cast<Base &>(*optional).run();
  std::function<void()> function = [b = static_cast<Base *>(new Kind<13>)] { b->run(); }, copy = function;
  copy();
  std::function<void()> bound = std::bind(&Base::run, new Kind<14>);
  bound();
}

static void callMember(const Base &b, void (Base::*member)() const) { (b.*member)(); }
static void members() {
  callMember(Kind<20>(), &Base::run);
  callMember(Kind<21>(), &Base::plain);
}

static void runVariadic(int count, ...) {
  va_list list;
  va_start(list, count);
  va_arg(list, Base *)->run();
  va_end(list);
}

struct Failure : std::runtime_error {
  Failure() : runtime_error("") {}
  const char *what() const noexcept override { return ""; }
};
static void exceptions() {
  std::exception_ptr kept;
  try {
    throw Kind<30>();
  } catch (...) {
    kept = std::current_exception();
  }
  try {
    std::rethrow_exception(kept);
  } catch (const Base &b) {
    b.run();
  }
  try {
    std::rethrow_exception(std::make_exception_ptr(Kind<31>()));
  } catch (const Base &b) {
    b.run();
  }
  try {
    throw Failure();
  } catch (const std::exception &e) {
    e.what();
  }
}

static void inThread(Base *b) { b->run(); }
static void once(Base *b) { b->run(); }
static void threads() {
  std::thread(inThread, new Kind<40>).join();
  static std::once_flag flag;
  std::call_once(flag, once, new Kind<41>);
  std::async([]() -> Base * { return new Kind<42>; }).get()->run();
}

// The library calls the override, on an object that the program has made.
struct Sink : std::streambuf {
  Base *listener = new Kind<50>;
  int overflow(int c) override {
    listener->run();
    return c;
  }
};
static void streams() {
  Sink sink;
  std::ostream(&sink) << 'x';
}

// So it does with the destructor of a static object, and of one that is thrown.
template <int n> struct Owner {
  Base *owned = new Kind<n>;
  ~Owner() { owned->run(); }
};
static Owner<60> global;
static void destructors() {
  thread_local Owner<61> perThread;
  try {
    throw Owner<62>();
  } catch (...) {
  }
}

struct Arena {
  alignas(16) char room[256];
  char *next = room;
  void *take(size_t size) { return (next += size) - size; }
};
static void arenas() {
  Arena arena;
  Base *first = new (arena.take(16)) Kind<70>, *second = new (arena.take(16)) Kind<71>;
  first->run();
  second->run();
}

int main() {
  algorithms();
  containers();
  wrappers();
  members();
  runVariadic(1, new Kind<25>);
  exceptions();
  threads();
  streams();
  destructors();
  arenas();
}
