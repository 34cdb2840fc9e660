#include <memory>

int a, b, c, d, e;

namespace shop {
struct Named { virtual ~Named() {} int *name = &a; };
struct Priced { int *price = &b; };
template <class T> struct Box { T *before = nullptr, *item = nullptr; };

class Item : public Named, public Priced {
public:
  Item *next = nullptr;
  Box<int> box;
  std::unique_ptr<Priced> offer;
  std::shared_ptr<Named> maker;
  void link(Item &other);
};

void Item::link(Item &other) {
  void *copy;
  next = &other;
  box.item = &c;
  offer.reset(new Priced);
  offer->price = &d;
  maker = std::make_shared<Named>();
  copy = this->next;
  copy = next;
  copy = price;
  copy = next->name;
  copy = other.price;
  copy = box.item;
  copy = offer->price;
  copy = (*offer).price;
  copy = maker->name;
  int *local = &e;
  [this, &local] {
    void *copy;
    copy = local;
    copy = this->price;
    copy = box.item;
  }();
}

// Only users of the library make these.
class Till {
  int *drawer, *key;
public:
  void open();
};

void Till::open() {
  void *copy;
  key = &e;
  copy = key;
  copy = this->drawer;
}
} // namespace shop

struct Kept { ~Kept() {} int *first, *second; };

static Kept make(int *&slot) {
  void *copy;
  Kept result;
  result.first = &a;
  result.second = &b;
  copy = slot;
  copy = result.second;
  return result;
}

static void take(Kept by_value) {
  void *copy;
  copy = by_value.first;
}

void run() {
  shop::Item one, two;
  one.link(two);
  int *p = &c;
  take(make(p));
}
