// Containers and smart pointers of one type are told apart by the field or the variable that owns them.
#include <list>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

void MAYALIAS(void *, void *), MUSTALIAS(void *, void *), NOALIAS(void *, void *);

int red, green;

struct Shelves {
  std::vector<int *> upper, lower;
  std::map<int, int *> byName, byAge;
  std::unordered_map<int, int *> near, far;
  std::list<int *> todo, done;
  std::shared_ptr<int> mine, yours;
};

int main() {
  Shelves s;
  s.upper.push_back(&red);
  s.lower.push_back(&green);
  MUSTALIAS(s.upper.back(), &red);
  NOALIAS(s.upper.back(), s.lower.back());

  s.byName[1] = &red;
  s.byAge[1] = &green;
  MUSTALIAS(s.byName.begin()->second, &red);
  NOALIAS(s.byName[1], s.byAge[1]);

  s.near[1] = &red;
  s.far[1] = &green;
  MUSTALIAS(s.far.at(1), &green);
  NOALIAS(s.near[1], s.far[1]);

  s.todo.push_back(&red);
  s.done.push_back(&green);
  MUSTALIAS(s.todo.front(), &red);
  NOALIAS(s.todo.front(), s.done.front());

  s.mine = std::make_shared<int>(1);
  s.yours = std::make_shared<int>(2);
  NOALIAS(s.mine.get(), s.yours.get());

  std::vector<int *> copy = s.upper, swapped;
  std::shared_ptr<int> borrowed = s.mine;
  MUSTALIAS(copy[0], &red);
  MUSTALIAS(borrowed.get(), s.mine.get());
  swapped.swap(copy);
  MUSTALIAS(swapped[0], &red);
  NOALIAS(swapped[0], &green);
}
