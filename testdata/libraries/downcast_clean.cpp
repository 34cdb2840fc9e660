// Objects with a dynamic type, reached through classes that are named or laid out unusually.
#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <tuple>

struct Node {
  virtual ~Node() = default;
  long id = 0;
};
template <class T> static long ownField() {
  T object;
  Node *node = &object;
  return static_cast<T *>(node)->own;
}
#define BODY : Node { long own = 0; }

template <class T> struct Outer {
  struct Inner BODY;
};
template <class T> struct Special;
template <> struct Special<int> BODY;
namespace lib {
inline namespace v2 {
struct Versioned BODY;
}
struct [[gnu::abi_tag("new")]] Tagged BODY;
} // namespace lib
struct Größe BODY;
typedef struct BODY Aliased;
static struct BODY unnamed;

template <class T> static long localToTemplate() {
  struct Local BODY;
  struct Scope {
    struct Nested BODY;
  };
  return ownField<Local>() + ownField<typename Scope::Nested>() + [] {
    struct InLambda BODY;
    return ownField<InLambda>();
  }();
}

long unusualNames() {
  return ownField<Outer<unsigned long>::Inner>() + ownField<Special<int>>() + ownField<lib::Versioned>() + ownField<lib::Tagged>() +
         ownField<Größe>() + ownField<Aliased>() + ownField<decltype(unnamed)>() + localToTemplate<char>() + localToTemplate<int>();
}

struct Leaf BODY;
template <class T> struct Counted {
  T value;
  long count = 0;
};
template <> struct Counted<int> : Leaf {
  long count = 0;
};
struct Row {
  Leaf cells[2];
  long width = 2;
};
long asFirstMember() {
  Counted<int> derived;
  Counted<Leaf> counted;
  Counted<Outer<int>::Inner> nested;
  Row row;
  std::pair<Leaf, long> pair;
  std::tuple<long, Leaf> tuple;
  std::optional<Leaf> optional(std::in_place);
  Counted<std::runtime_error> error{std::runtime_error("kept")};
  return derived.count + counted.count + nested.count + row.width + pair.second + std::get<0>(tuple) + optional->own + error.count;
}

struct Link {
  Link *next = this;
};
struct Item : Node {
  long weight[4] = {};
  Link link;
};
struct List : Node {
  Link head;
};
bool sentinelAsItem() {
  List list;
  Item *item = reinterpret_cast<Item *>(reinterpret_cast<char *>(list.head.next) - offsetof(Item, link));
  return &item->link == &list.head;
}
struct Entry {
  long key = 0;
  Leaf leaf;
};
long containerOf() {
  Entry entry;
  return reinterpret_cast<Entry *>(reinterpret_cast<char *>(&entry.leaf) - offsetof(Entry, leaf))->key;
}

struct FreeBlock {
  long size;
  FreeBlock *next;
};
void recyclesStorage() {
  Leaf *leaf = new Leaf;
  leaf->~Leaf();
  FreeBlock *block = reinterpret_cast<FreeBlock *>(leaf);
  block->next = nullptr;
  ::operator delete(block);
}

// A base may take the address of what is yet to be constructed.
template <class Self> struct Registered : Node {
  Registered() : slot(&static_cast<Self *>(this)->own) {}
  long *slot;
};
template <class Self> struct Observer {
  Observer(Self *self) : slot(&self->own) {}
  long *slot;
};
struct Early : Registered<Early>, Observer<Early> {
  Early() : Observer(this) {}
  long own = 0;
};
struct Shared : virtual Node, Observer<Shared> {
  Shared() : Observer(this) {}
  long own = 0;
};
struct Pointing : Node {
  Pointing(long *) {}
};
struct Buffered : Pointing {
  Buffered() : Pointing(&own) {}
  long own = 0;
};
long usesUnfinishedObject() {
  alignas(Leaf) char storage[sizeof(Leaf)];
  new (storage) Leaf;
  return Early().own + Shared().own + (new (storage) Buffered)->own;
}

struct Sealed final : Leaf {};
struct Owner {
  Leaf first;
};
struct Guarded {
  virtual void release() { delete this; }
  ~Guarded() {}
};
struct GuardedChild : Guarded {
  void release() override { delete this; }
};
void deletesItsOwnClass() {
  delete new Sealed;
  delete new Owner;
  delete[] new Owner[2];
  delete new std::runtime_error("kept");
  Guarded *guarded = new GuardedChild;
  guarded->release();
  std::make_unique<GuardedChild[]>(2);
}
