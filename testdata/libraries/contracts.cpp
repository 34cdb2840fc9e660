// What the standard asks of those who use its containers.
#include <list>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <variant>
#include <any>
#include <vector>

struct Point { int x, y, z; };

static std::optional<Point> origin(int n) {
  if (n < 0) return std::nullopt;
  return Point{n, n, n};
}

int untested(int n) { return origin(n)->x; } // want: empty-access

int tested(int n) {
  auto point = origin(n);
  return point ? (*point).y : 0;
}

int firstOf(int n) {
  std::vector<int> all;
  if (n > 0) all.push_back(n);
  return all.front(); // want: empty-access
}

int topOf(int n) {
  std::stack<int, std::vector<int>> all;
  all.push(1);
  if (n > 0) all.pop();
  return all.top(); // want: empty-access
}

int nextOf(int n) {
  std::queue<int> all;
  if (n > 0) all.push(n);
  return all.front(); // want: empty-access
}

int lastOf(int n) {
  std::list<int> all;
  if (n > 0) all.push_back(n);
  return all.back(); // want: empty-access
}

int member(int n) {
  std::set<int> all{1, 2};
  return *all.find(n); // want: empty-access
}

int inTurn() {
  std::queue<int> queue;
  std::list<int> list{1};
  std::map<int, int> map{{1, 2}};
  queue.push(3);
  return queue.front() + list.back() + map.begin()->second + map.find(1)->first;
}

int wrongAlternative(int n) noexcept {
  std::variant<int, double> value = 1;
  if (n > 0) value = 2.0;
  return std::get<int>(value); // want: uncaught-exception
}

int noValue(int n) noexcept { return origin(n).value().x; } // want: uncaught-exception

int wrongType(int n) noexcept {
  std::any value = 1;
  if (n > 0) value = 2.0;
  return std::any_cast<int>(value); // want: uncaught-exception
}

struct Table {
  std::map<int, int> rows;
  std::list<int> order;
  std::vector<int> items;
  void prune(), pruneRightly(), pruneFirst(), pruneOrder(), grow(), growRightly();
  int duplicate(), duplicateWithRoom(), duplicateAnew(), priceOf(int);
};

void Table::prune() {
  for (auto it = rows.begin(); it != rows.end(); ++it) // warn: use-after-free
    if (it->second == 0) rows.erase(it);
}

void Table::pruneRightly() {
  for (auto it = rows.begin(); it != rows.end();)
    if (it->second == 0) it = rows.erase(it);
    else if (it->second == 1) rows.erase(it++);
    else ++it;
}

void Table::pruneFirst() {
  bool done = false;
  for (auto it = rows.begin(); it != rows.end(); ++it) {
    if (it->second == 0) rows.erase(it), done = true;
    if (done) break;
  }
}

void Table::pruneOrder() {
  for (auto it = order.begin(); it != order.end(); ++it) // warn: use-after-free
    if (*it == 0) order.erase(it);
}

void Table::grow() {
  for (int item : items) // warn: use-after-free
    if (item > 0) items.push_back(-item);
}

void Table::growRightly() {
  for (auto it = items.begin(); it != items.end(); ++it)
    if (*it > 0) it = items.insert(it, 0) + 1;
}

int Table::duplicate() {
  int &top = items.back();
  items.push_back(top);
  return top; // warn: use-after-free
}

int Table::duplicateWithRoom() {
  items.reserve(items.size() + 1);
  int &top = items.back();
  items.push_back(top);
  return top;
}

int Table::duplicateAnew() {
  items.push_back(items.back());
  int &made = items.emplace_back(1);
  return items.back() + made;
}

int handedOver(std::vector<int> &from, std::vector<int> &to) {
  int *first = from.data();
  to = std::move(from);
  from.clear();
  return to.empty() ? 0 : *first;
}

int onlyWithRoom(std::vector<int> &all) {
  int *first = all.data();
  if (all.empty() || all.size() == all.capacity()) return 0;
  all.push_back(1);
  return *first;
}

int shrunk() {
  std::vector<int> all{1, 2, 3};
  int &first = all[0];
  all.resize(2);
  return first;
}

int rises(std::vector<int> &all, const std::list<int> &more) {
  int *last = nullptr, count = 0;
  for (int n : more) {
    all.push_back(n);
    if (last) count += *last < n; // warn: use-after-free
    last = &all.back();
  }
  return count;
}

int Table::priceOf(int key) { return rows.find(key)->second; } // warn: empty-access

static std::optional<int> positive(int n) {
  if (n <= 0) return std::nullopt;
  return n;
}

int inRegister(int n) { return *positive(n); } // want: empty-access

char lastLetter(int n) {
  std::string text = n > 0 ? "positive" : "";
  return text.back(); // want: empty-access
}
