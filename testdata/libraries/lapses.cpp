// Searches, optionals and containers whose contents only the callers know.
#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

struct Job { int id, cost; };

struct Plan {
  std::map<std::string, Job> byName;
  std::unordered_map<int, Job> byId;
  std::map<int, int> ranks;
  std::vector<int> sizes, marks;
  std::deque<Job> waiting;
  std::optional<Job> running;
  std::optional<int> limit;
  std::string path;
  int level;

  std::optional<Job> cheapest() const;
  bool isIdle() const { return waiting.empty(); }
  int named(const std::string &), namedRightly(const std::string &), numbered(int), numberedIfThere(int), added(int), position(int);
  void forget(int), open(), close();
  int next(), peek(), drain(), last(), cost(), costIfAny(), stop(), bounded(int), spend(), spendIfAny();
  bool isFolder() const, isRooted() const, isHidden() const;

private:
  int afterTest();
};

int Plan::named(const std::string &name) {
  auto it = byName.find(name);
  return it->second.cost; // warn: empty-access
}

int Plan::namedRightly(const std::string &name) {
  auto it = byName.find(name);
  return it == byName.end() ? 0 : it->second.cost;
}

int Plan::numbered(int id) { return byId.find(id)->second.cost; } // warn: empty-access

int Plan::numberedIfThere(int id) { return byId.count(id) ? byId.find(id)->second.cost : 0; }

int Plan::added(int id) {
  byId.emplace(id, Job{id, 1});
  return byId.find(id)->second.cost;
}

int Plan::position(int least) {
  auto it = std::find_if(sizes.begin(), sizes.end(), [least](int n) { return n >= least; });
  return *it; // warn: empty-access
}

void Plan::forget(int id) { ranks.erase(ranks.find(id)); } // warn: empty-access

int Plan::next() {
  if (waiting.empty()) return 0;
  return afterTest();
}

int Plan::afterTest() { return waiting.front().id; }

int Plan::peek() { return isIdle() ? 0 : waiting.front().id; }

int Plan::drain() {
  int sum = 0;
  for (; !waiting.empty(); waiting.pop_front()) sum += waiting.front().cost;
  return sum;
}

int Plan::last() { return waiting.back().id; } // warn: empty-access

// Nothing tests this one: it is a stack whose callers keep it balanced.
void Plan::open() { marks.push_back(level); }

void Plan::close() {
  level = marks.back();
  marks.pop_back();
}

int Plan::cost() { return running->cost; } // warn: empty-access

int Plan::costIfAny() { return running ? running->cost : 0; }

int Plan::stop() {
  if (!running.has_value()) return 0;
  return running->id;
}

int Plan::bounded(int n) {
  limit = n;
  return *limit;
}

std::optional<Job> Plan::cheapest() const {
  std::optional<Job> best;
  for (auto &[name, job] : byName)
    if (!best || job.cost < best->cost) best = job;
  return best;
}

int Plan::spend() { return cheapest()->cost; } // warn: empty-access

int Plan::spendIfAny() {
  auto job = cheapest();
  return job ? job->cost : 0;
}

bool Plan::isFolder() const { return path.back() == '/'; } // warn: empty-access

bool Plan::isRooted() const { return !path.empty() && path.front() == '/'; }

bool Plan::isHidden() const { return path.size() > 1 && path.front() == '.'; }
