// Objects that are used as a class that they are not, and idioms that only look like that.
#include <new>
#include <variant>

struct Node {
  virtual ~Node() = default;
  int kind = 0;
};
struct Number : Node {
  Number() { kind = 1; }
  long value = 1;
  long twice() const { return 2 * value; }
  virtual long sign() const { return 1; }
};
struct Name : Node {
  Name() { kind = 2; }
  long length = 2;
};
template <class T> struct Literal : Node {
  T held{};
};
template <class T> struct Boxed : Node {
  T boxed{};
};
struct Listener {
  virtual void notify() {}
  long calls = 0;
};
struct Button : Node, Listener {
  long clicks = 0;
};
struct Timer : Listener {
  long period = 0;
};
namespace ui {
struct Label : Node {
  long width = 0;
};
} // namespace ui
namespace {
struct Hidden : Node {
  long secret = 0;
};
} // namespace

template <class To, class From> static To *as(From *from) { return static_cast<To *>(from); }
#define NODE(Class) Class object; Node *node = &object

long siblingOfEqualSize() { NODE(Name); return as<Number>(node)->value; } // want: invalid-downcast
long siblingsVirtualMethod() { return as<Number, Node>(new Name)->sign(); } // want: invalid-downcast
long baseAsDerived() { NODE(Node); return as<Number>(node)->twice(); } // want: invalid-downcast
long inNamespace() { NODE(Name); return as<ui::Label>(node)->width; } // want: invalid-downcast
long inUnnamedNamespace() { NODE(Name); return as<Hidden>(node)->secret; } // want: invalid-downcast
long asTemplate() { NODE(Name); return as<Literal<long>>(node)->held; } // want: invalid-downcast
long fromTemplate() { NODE(Literal<long>); return as<Name>(node)->length; } // want: invalid-downcast
long otherTemplate() { NODE(Literal<long>); return as<Boxed<long>>(node)->boxed; } // want: invalid-downcast
long largerInstance() { NODE(Boxed<char>); return as<Boxed<long>>(node)->boxed; } // want: invalid-downcast
long rightInstance() { NODE(Literal<long>); return as<Literal<long>>(node)->held; }
long otherInstanceExists() { NODE(Literal<double>); return as<Literal<double>>(node)->held; }

struct Flagged {
  virtual ~Flagged() = default;
  bool flag = false;
};
struct Narrow : Flagged {
  int width = 0;
};
struct Short : Flagged {
  int height = 0;
};
int inTailPadding() {
  Narrow narrow;
  return as<Short, Flagged>(&narrow)->height; // want: invalid-downcast
}

long localClasses() {
  struct Leaf : Node {
    long weight = 0;
  };
  NODE(Name);
  Leaf leaf;
  return leaf.weight + as<Leaf>(node)->weight; // want: invalid-downcast
}

struct Summary {
  Summary(Node *node) : value(as<Number>(node)->value) {} // want: invalid-downcast
  Summary() { NODE(Name); value = as<ui::Label>(node)->width; } // want: invalid-downcast
  long value;
};
long inAnotherConstructor() { NODE(Name); return Summary(node).value; }
long madeInAnotherConstructor() { return Summary().value; }

long secondBase() {
  Button button;
  return as<Button, Listener>(&button)->clicks;
}
long secondBaseOfAnother() {
  Timer timer;
  return as<Button, Listener>(&timer)->clicks; // want: invalid-downcast
}
long secondBaseAsFirst() {
  Button button;
  return as<Timer, Listener>(&button)->period; // want: invalid-downcast
}
long throughVoid() {
  Button button;
  return as<Button, void>(&button)->clicks + as<Listener, void>(static_cast<Listener *>(&button))->calls;
}
long throughVoidToSecondBase() {
  Button button;
  return as<Listener, void>(&button)->calls; // want: invalid-downcast
}
long throughVoidFromSecondBase() {
  Button button;
  return as<Button, void>(static_cast<Listener *>(&button))->clicks; // want: invalid-downcast
}
long throughVoidToUnrelated() {
  Name name;
  return as<Timer, void>(&name)->calls; // want: invalid-downcast
}

struct Message {
  long type;
};
struct Ping : Message {
  long time;
};
struct Text : Message {
  const char *text;
};
long plainBaseAsDerived() {
  Message message{1};
  return as<Ping>(&message)->time; // want: invalid-downcast
}
long plainOnHeap() {
  Message *message = new Message{1};
  long time = as<Ping>(message)->time; // want: invalid-downcast
  delete message;
  return time;
}
long plainRight() {
  Text text{{2}, "text"};
  Message *message = &text;
  return message->type == 2 ? *as<Text>(message)->text : as<Ping>(message)->time;
}

long kindTags(bool named) {
  Number number;
  Name name;
  Node *node = named ? static_cast<Node *>(&name) : &number;
  return node->kind == 1 ? as<Number>(node)->value : as<Name>(node)->length;
}

template <class Self> struct Counted : Node {
  Counted() { self = static_cast<Self *>(this); }
  long count() { return static_cast<Self *>(this)->total; }
  Self *self;
};
struct Tally : Counted<Tally> {
  long total = 0;
};
long curiouslyRecurring() { return Tally().count(); }

long reusesStorage() {
  alignas(Button) char storage[sizeof(Button)];
  Node *node = new (storage) Name;
  long sum = as<Name>(node)->length;
  node->~Node();
  node = new (storage) Number;
  sum += as<Number>(node)->value;
  node->~Node();
  return sum + (new (storage) Ping{{1}, 2})->time;
}

union Either {
  Either() : name() {}
  ~Either() {}
  Name name;
  Number number;
  Ping ping;
};
long switchesMember() {
  Either e;
  e.name.~Name();
  new (&e.number) Number;
  long value = e.number.value;
  e.number.~Number();
  e.ping.time = 3;
  return value + e.ping.time;
}

long switchesAlternative() {
  std::variant<Name, Number, Timer> v;
  v = Number();
  long value = std::get<Number>(v).value;
  v = Timer();
  return value + std::get<Timer>(v).period;
}

struct Wrapper {
  Name first;
  long extra = 0;
};
long firstMember() {
  Wrapper wrapper;
  return reinterpret_cast<Wrapper *>(&wrapper.first)->extra + wrapper.first.length;
}
