// typeid as the guard of a cast.
#include <cstring>
#include <typeindex>
#include <typeinfo>

struct Shape {
  virtual ~Shape() = default;
};
struct Circle : Shape {
  long radius = 1;
};
struct Square : Shape {
  long side = 2;
};
struct Ring final : Circle {
  long hole = 3;
};
namespace {
struct Blob : Shape {
  long area = 4;
};
} // namespace

static long radiusIfCircle(Shape &s) { return typeid(s) == typeid(Circle) ? static_cast<Circle &>(s).radius : 0; }
static long sideUnlessOther(Shape &s) { return typeid(s) != typeid(Square) ? 0 : dynamic_cast<Square *>(&s)->side; }
static long areaByIndex(Shape &s) { return std::type_index(typeid(s)) == typeid(Blob) ? static_cast<Blob &>(s).area : 0; }
static long sideByName(Shape &s) { return std::strcmp(typeid(s).name(), typeid(Square).name()) ? 0 : static_cast<Square &>(s).side; }
static long sideByHash(Shape &s) { return typeid(s).hash_code() == typeid(Square).hash_code() ? static_cast<Square &>(s).side : 0; }
static long sameSide(Shape &a, Square &b) { return typeid(a) == typeid(b) && static_cast<Square &>(a).side == b.side; }

long rightGuards(int kind) {
  Circle circle;
  Square square;
  Blob blob;
  Shape &s = kind == 0 ? circle : kind == 1 ? static_cast<Shape &>(square) : blob;
  return radiusIfCircle(s) + sideUnlessOther(s) + areaByIndex(s) + sideByName(s) + sideByHash(s) + sameSide(s, square);
}

long guardsUnknownObject(Shape &s) { return radiusIfCircle(s) + sideUnlessOther(s); }

static long wrongClass(Shape &s) {
  return typeid(s) == typeid(Circle) ? static_cast<Square &>(s).side : 0; // want: invalid-downcast
}
static long wrongSense(Shape &s) {
  return typeid(s) != typeid(Square) ? dynamic_cast<Square *>(&s)->side : 0; // want: null-deref-after-cast
}
static long wrongIndex(Shape &s) {
  return std::type_index(typeid(s)) != typeid(Blob) ? static_cast<Blob &>(s).area : 0; // want: invalid-downcast
}
static long wrongName(Shape &s) {
  return std::strcmp(typeid(s).name(), typeid(Square).name()) ? static_cast<Square &>(s).side : 0; // want: invalid-downcast
}
static long typeOfPointer(Shape *s) {
  return typeid(s) == typeid(Shape *) ? static_cast<Square *>(s)->side : 0; // want: invalid-downcast
}
static long otherThanInt(Shape &s) {
  return typeid(s) != typeid(int) ? static_cast<Square &>(s).side : 0; // want: invalid-downcast
}
long wrongGuards(int which) {
  Circle c;
  switch (which) {
  case 0: return wrongClass(c);
  case 1: return wrongSense(c);
  case 2: return wrongIndex(c);
  case 3: return wrongName(c);
  case 4: return typeOfPointer(&c);
  default: return otherThanInt(c);
  }
}

long exactTypeIsNoBase() {
  Ring ring;
  Shape &s = ring;
  Circle *circle = typeid(s) == typeid(Circle) ? &ring : nullptr;
  return circle->radius; // want: null-deref
}

const char *typeOfNull() noexcept {
  Shape *none = nullptr;
  return typeid(*none).name(); // want: uncaught-exception
}
const char *typeOfNullIsCaught() noexcept {
  Shape *none = nullptr;
  try {
    return typeid(*none).name();
  } catch (const std::bad_typeid &) {
    return "";
  }
}
