#include <vector>

void MAYALIAS(void *, void *), MUSTALIAS(void *, void *), NOALIAS(void *, void *);

int ink, lead;

struct Tool {
  virtual int *refill() = 0;
};
struct Pen : Tool {
  int *refill() override { return &ink; }
};
struct Pencil : Tool {
  int *refill() override { return &lead; }
};
struct Case {
  int *top, *bottom;
};

int *pick(Case &c, int *Case::*shelf) { return c.*shelf; }

int main() {
  Pen pen;
  Pencil pencil;
  std::vector<Tool *> pens{&pen};
  Tool *other = &pencil;
  MUSTALIAS(pens[0]->refill(), &ink);
  NOALIAS(pens[0]->refill(), other->refill());
  MUSTALIAS(dynamic_cast<Pencil *>(other), &pencil);

  Case c{&ink, &lead};
  MUSTALIAS(pick(c, &Case::bottom), &lead);
}
