// Objects that are followed through the standard library.
#include <list>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

namespace {
struct Pet {
  virtual ~Pet() = default;
};
struct Dog : Pet {
  int tricks = 1;
};
struct Cat : Pet {};
} // namespace

int inOrder() {
  Dog rex, fido;
  Cat tom;
  std::map<int, Pet *> pets{{2, &fido}, {3, &tom}, {1, &rex}};
  int tricks = 0;
  for (auto it = pets.begin(); it->first < 3; ++it)
    tricks += dynamic_cast<Dog *>(it->second)->tricks;
  return tricks;
}

int fromTheEnd() {
  Dog rex;
  Cat tom;
  std::map<int, Pet *> pets{{3, &tom}, {1, &rex}};
  return dynamic_cast<Dog *>(pets.rbegin()->second)->tricks; // want: null-deref-after-cast
}

int missingKey() {
  Dog rex;
  std::unordered_map<int, Dog *> dogs;
  dogs[1] = &rex;
  int tricks = dogs[1]->tricks;
  return tricks + dogs[2]->tricks; // want: null-deref
}

int afterAPop() {
  Dog rex;
  Cat tom;
  std::list<Pet *> pets{&rex, &tom};
  int tricks = dynamic_cast<Dog *>(pets.front())->tricks;
  pets.pop_front();
  return tricks + dynamic_cast<Dog *>(pets.front())->tricks; // want: null-deref-after-cast
}

int afterAMove() {
  auto first = std::make_unique<Dog>();
  auto second = std::move(first);
  return second->tricks + first->tricks; // want: null-deref
}
