// Each method prints the line of the call that ran it. Each call has a line of its own.
#include <cstdio>

static int line;
#define CALL(call) (line = __LINE__, call)
#define RAN std::printf("%d %s\n", line, __PRETTY_FUNCTION__)

struct Left {
  virtual void left() { RAN; }
  long l;
};
struct Right {
  virtual void right() { RAN; }
  virtual Right *self() { return RAN, this; }
  void plain() { CALL(right()); }
  long r;
};
struct Both : Left, Right {
  void right() override { RAN; }
  Both *self() override { return RAN, this; }
};
struct Wide {
  virtual void wide() { RAN; }
};
struct Far : Wide, Both {};

void thunks(Right *object) {
  Right *same = CALL(object->self());
  CALL(same->right());
}

struct Other {
  virtual void other() { RAN; }
  void plain() { CALL(other()); }
};
struct Pair : Left, Other {};
struct Mixed : Wide, Other {
  void other() override { RAN; }
};

void member(Pair *object, void (Pair::*method)()) { CALL((object->*method)()); }
void member(Mixed *object, void (Mixed::*method)()) { (object->*method)(); }

struct Root {
  Root() { greet(); }
  virtual ~Root() { CALL(part()); }
  virtual void hello() { RAN; }
  virtual void part() { RAN; }
  virtual Root *clone() { return RAN, this; }
  void greet() { CALL(hello()); }
  long value;
};
void visit(Root *root) { CALL(root->hello()); }

struct Upper : virtual Root {
  Upper() { CALL(hello()); }
  ~Upper() { CALL(part()); }
  void hello() override { RAN; }
  void part() override { RAN; }
};
struct Lower : virtual Root {
  Lower() { visit(this); }
  ~Lower() { CALL(side()); }
  void hello() override { RAN; }
  virtual void side() { RAN; }
  Lower *clone() override { return RAN, this; }
};
struct Middle : Upper, Lower {
  Middle() { CALL(static_cast<Lower *>(this)->side()); }
  void hello() override { RAN; }
  void side() override { RAN; }
};
struct Leaf : Wide, Middle {
  void hello() override { RAN; }
  void part() override { RAN; }
  void side() override { RAN; }
};

void virtualThunks(Root *object) {
  Root *same = CALL(object->clone());
  CALL(same->part());
}

int main() {
  Right right;
  Both both;
  Far far;
  thunks(&right);
  thunks(&both);
  thunks(&far);

  Pair pair;
  member(&pair, &Pair::left);
  member(&pair, &Pair::other);
  Mixed mixed;
  member(&mixed, &Mixed::plain);

  Leaf leaf;
  virtualThunks(&leaf);
}
