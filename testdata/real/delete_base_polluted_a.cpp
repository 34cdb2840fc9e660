#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>
struct Step { virtual int run() { return 0; } ~Step() {} };
struct Wait : Step { long ms = 1; int run() override { return 1; } };
struct Plan {
  std::map<std::string, std::vector<Step *>> steps;
  void add(const std::string &day);
  int runAll(const std::string &day);
  ~Plan();
};
void Plan::add(const std::string &day) { steps[day].push_back(new Wait); }
int Plan::runAll(const std::string &day) {
  std::unordered_map<size_t, Step *> byIndex;
  for (Step *s : steps[day]) byIndex[byIndex.size()] = s;
  return byIndex[0]->run();
}
Plan::~Plan() {
  for (auto &day : steps)
    for (Step *s : day.second) delete s; // warn: non-virtual-delete
}
// Nothing below has anything to do with a Step.
struct Pet { virtual int legs() { return 4; } virtual ~Pet() {} };
struct Zoo {
  std::map<std::string, std::vector<Pet *>> pens;
  std::unordered_map<size_t, Pet *> byTag;
  void add(const std::string &pen);
};
void Zoo::add(const std::string &pen) { Pet *p = new Pet; pens[pen].push_back(p); byTag[pens.size()] = p; }
