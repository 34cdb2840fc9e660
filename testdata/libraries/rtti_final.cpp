// Casts to final classes. When it optimises, clang 17 and later compares vtable pointers instead.
struct Shape {
  virtual ~Shape() = default;
};
struct Drawable {
  virtual void draw() {}
};
struct Circle : Shape, Drawable {};
struct Ring final : Circle {
  long hole = 3;
};
struct Upper : Shape {};
struct Lower : Shape {};
struct Pair final : Upper, Lower {
  long gap = 4;
};

static long holeOf(Shape *s) { return dynamic_cast<Ring *>(s)->hole; } // want: null-deref-after-cast
long firstBase(bool plain) {
  Ring ring;
  Circle circle;
  return holeOf(plain ? &circle : &ring);
}

static long drawnHole(Drawable *d) { return dynamic_cast<Ring *>(d)->hole; } // want: null-deref-after-cast
long secondBase() {
  Circle circle;
  return drawnHole(&circle);
}

static long gapOf(Shape *s) { return dynamic_cast<Pair *>(s)->gap; } // want: null-deref-after-cast
long repeatedBase() {
  Lower lower;
  return gapOf(&lower);
}

long succeeds() {
  Ring ring;
  Pair pair;
  Drawable *d = &ring;
  Shape *s = static_cast<Lower *>(&pair);
  long *unset = nullptr;
  return dynamic_cast<Ring *>(d)->hole + dynamic_cast<Pair *>(s)->gap == 7 ? 0 : *unset;
}

long tests(Shape *s) {
  Ring *ring = dynamic_cast<Ring *>(s);
  return ring ? ring->hole : 0;
}
long testsCircle() {
  Circle circle;
  return tests(&circle);
}

long byReference(Drawable &d) { return dynamic_cast<Ring &>(d).hole; }
