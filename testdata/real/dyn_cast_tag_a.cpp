#include <vector>
struct Entry { int kind; explicit Entry(int k) : kind(k) {} virtual ~Entry() {} };
struct Func : Entry { int arity = 0; Func() : Entry(0) {} };
struct Record : Entry { Record() : Entry(1) {} };
static Func *asFunc(Entry *e) { return e->kind == 0 ? static_cast<Func *>(e) : nullptr; }
struct Table { std::vector<Entry *> entries; void add(bool func); int total(); };
void Table::add(bool func) { entries.push_back(func ? static_cast<Entry *>(new Func) : new Record); }
int Table::total() {
  int n = 0;
  for (Entry *e : entries)
    n += asFunc(e)->arity; // warn: null-deref
  return n;
}
