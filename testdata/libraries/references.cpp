// Members that are passed by reference, and weak pointers.
#include <memory>

struct Leaf { int value; };
struct Node {
  std::weak_ptr<Node> up;
  std::unique_ptr<Leaf> left;
  int value;

  std::shared_ptr<Node> parent() const { return up.lock(); }
  void prune();
  int above() const, parentOrZero() const, parentValue() const, leftOrZero() const, leftPlusOne() const, leftPlusTwo() const, leftTwice() const;
};
int Node::above() const { return up.lock()->value; } // warn: null-deref
int Node::parentOrZero() const { auto p = parent(); return p ? p->value : 0; }
int Node::parentValue() const { auto p = parent(); return p->value; } // warn: null-deref

static int valueOf(const std::unique_ptr<Leaf> &n) { return n->value; } // warn: null-deref
static int doubled(const std::unique_ptr<Leaf> &n) { return 2 * n->value; }
void Node::prune() { delete left.release(); }
int Node::leftOrZero() const { return left ? valueOf(left) : 0; }
int Node::leftPlusOne() const { return valueOf(left) + 1; }
int Node::leftPlusTwo() const { return left ? valueOf(left) + 2 : 0; }
int Node::leftTwice() const { return left ? doubled(left) : 0; }

// The callee is virtual, and may replace what it gets.
struct Tree { int depth; Tree *otherwise; };
struct Pass {
  virtual void rewrite(Tree *&t);
  virtual void branch(Tree *t), loop(Tree *t), choice(Tree *t);
};
void Pass::rewrite(Tree *&t) { t->depth++; } // warn: null-deref
void cut(Tree *t) { t->otherwise = nullptr; }
void Pass::branch(Tree *t) { rewrite(t->otherwise); }
void Pass::loop(Tree *t) { if (t->otherwise) rewrite(t->otherwise); }
void Pass::choice(Tree *t) { if (t->otherwise) rewrite(t->otherwise); }

// A predicate that starts with a test for null is one.
struct Value { int kind, size; };
struct Pair { Value *rest; };
static bool isList(const Value *v) { return v && v->kind == 3; }
void restDrop(Pair *p) { p->rest = nullptr; }
int restSize(Pair *p) { return isList(p->rest) ? p->rest->size : 0; }
int restLonger(Pair *p) { return isList(p->rest) ? p->rest->size + 1 : 0; }
int restShorter(Pair *p) { return isList(p->rest) ? p->rest->size - 1 : 0; }
int restTwice(Pair *p) { return 2 * p->rest->size; } // warn: null-deref

// The instances of a template are one use, and do not outvote the others.
struct Slot { Value *held; };
void heldDrop(Slot *s) { s->held = nullptr; }
int heldSize(Slot *s) { return s->held ? s->held->size : 0; }
int heldMore(Slot *s) { return s->held ? s->held->size + 1 : 0; }
int heldLess(Slot *s) { return s->held ? s->held->size - 1 : 0; }
template <int n> int heldTimes(Slot *s) { return n * s->held->size; } // warn: null-deref
template int heldTimes<2>(Slot *);
template int heldTimes<3>(Slot *);
template int heldTimes<4>(Slot *);
template int heldTimes<5>(Slot *);
