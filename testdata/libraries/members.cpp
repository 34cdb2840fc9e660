// A branch on a member, or a call with several targets, does not lose a null.
struct Node { int value; Node *next; };
struct Table { int mode; Node *head; };

int first(Table *t) {
  Node *p = nullptr;
  if (t->mode)
    p = t->head;
  return p->value; // warn: null-deref
}

int firstIfAny(Table *t) {
  Node *p = nullptr;
  if (t->mode)
    p = t->head;
  return t->mode ? p->value : 0;
}

int firstOrSecond(Table *t) {
  Node *p = nullptr;
  if (t->mode)
    p = t->head;
  if (!t->mode)
    p = t->head->next;
  return p->value;
}

namespace {

struct Visitor { virtual int visit(Node *n) = 0; };
struct Reader : Visitor { int visit(Node *n) override { return n->value; } }; // warn: null-deref
struct Careful : Visitor { int visit(Node *n) override { return n ? n->value : 0; } };

struct Source { virtual Node *next() = 0; };
struct Empty : Source { Node *next() override { return nullptr; } };
struct Spent : Source { Node *next() override { return nullptr; } };

} // namespace

// One override takes a null, and the other does not.
int visitNothing(Table *t) {
  Reader reader;
  Careful careful;
  Visitor *v = t->mode ? static_cast<Visitor *>(&reader) : &careful;
  return v->visit(nullptr);
}

int take(Table *t) {
  Empty empty;
  Spent spent;
  Source *s = t->mode ? static_cast<Source *>(&empty) : &spent;
  return s->next()->value; // want: null-deref
}

extern "C" char *getenv(const char *);

int verbosity() {
  int level = 1, *p = getenv("VERBOSE") ? &level : nullptr;
  return *p; // want: null-deref
}

static int cell;
static int *const cells[] = {&cell, nullptr};

int fromTable(bool last) { return *cells[last]; } // want: null-deref
