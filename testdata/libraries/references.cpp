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
void Node::prune() { left = nullptr; }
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

// All smart pointers of a class of the program's own are one source, so the names outvote the comments.
template <class T> class Ref {
  T *object = nullptr;
public:
  Ref() = default;
  Ref(const Ref &other) : object(other.object) { if (object) object->count++; }
  ~Ref() { if (object) object->count--; }
  void clear() { object = nullptr; }
  explicit operator bool() const { return object != nullptr; }
  T *operator->() const { return object; }
};
struct Text { int count, length; };
struct Rule { Ref<Text> name, comment; };
void ruleStrip(Rule &r) { r.comment.clear(); }
int nameLength(Rule &r) { return r.name->length; }
int nameLonger(Rule &r) { return r.name->length + 1; }
int nameShorter(Rule &r) { Ref<Text> copy = r.name; return r.name->length - 1; }
int commentLength(Rule &r) { return r.comment ? r.comment->length : 0; }
int commentLonger(Rule &r) { return r.comment ? r.comment->length + 1 : 0; }
int commentShorter(Rule &r) { return r.comment->length - 1; } // known miss: null-deref

// Each call of a getter gives the same smart pointer, so a test of one is of the next.
struct Page { std::shared_ptr<Text> heading; std::shared_ptr<Text> title() const; };
std::shared_ptr<Text> Page::title() const { if (heading) return heading; return nullptr; }
int titleLength(Page *p) { return p->title() ? p->title()->length : 0; }
int titleLonger(Page *p) { return p->title() ? p->title()->length + 1 : 0; }
int titleShorter(Page *p) { return p->title()->length - 1; } // warn: null-deref
