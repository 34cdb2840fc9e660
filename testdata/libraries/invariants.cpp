// Code that is safe because of what its callers keep true. None of it is an error.
#include <atomic>
#include <cstddef>

struct Node {
  Node *next;
  int key, value;
};

class Table {
  Node *head_ = nullptr;
  bool loaded_ = false;
  int size_ = 0;

  Node *find(int key) {
    for (Node *node = head_; node; node = node->next)
      if (node->key == key)
        return node;
    return nullptr;
  }
  void touch(Node *node) {
    if (loaded_)
      node->value++; // warn: null-deref
  }

public:
  int at(int key);
  int first();
  void unload();
  int pairSum();
  void (*reload)(Table *);
  int refresh();
};

int Table::at(int key) { return find(key)->value; } // warn: null-deref

int Table::first() {
  Node *node = nullptr;
  if (loaded_)
    node = head_;
  return size_ > 0 ? node->value : 0;
}

void Table::unload() { touch(nullptr); }

int Table::pairSum() {
  Node *previous = nullptr;
  int sum = 0;
  for (Node *node = head_; node; node = node->next) {
    if (node != head_)
      sum += previous->value;
    previous = node;
  }
  return sum;
}

int Table::refresh() {
  head_ = nullptr;
  reload(this);
  return head_->value;
}

static Node *current;
void select(Node *node) { current = node; }
int selectedValue() { return current->value; }

Node *setByTheUser;
int usersValue() { return setByTheUser->value; }

struct Mailbox {
  std::atomic<bool> full;
  Node *letter;
};
int await(Mailbox &box) {
  box.letter = nullptr;
  while (!box.full.load()) {
  }
  return box.letter->value;
}

void crashOnPurpose() { *static_cast<volatile int *>(nullptr) = 1; }

std::size_t offsetOfValue() { return reinterpret_cast<std::size_t>(&static_cast<Node *>(nullptr)->value); }

namespace {
struct Bytes {
  char *data = nullptr;
  char &operator[](std::size_t i) { return data[i]; }
};
} // namespace
const char *startOfNothing() { return &Bytes()[0]; }
