#include <stddef.h>
#include <stdlib.h>
#include <time.h>

void MAYALIAS(void *, void *), MUSTALIAS(void *, void *), NOALIAS(void *, void *);

int red, green, blue;

struct palette { int *pen, *paper, *spare[4]; };

static void fieldsAreApart(void) {
  struct palette p, *q = &p;
  q->pen = &red;
  q->paper = &green;
  q->spare[rand() % 4] = &blue;
  MUSTALIAS(p.pen, &red);
  NOALIAS(p.pen, p.paper);
  MAYALIAS(p.spare[2], &blue);
  NOALIAS(p.spare[rand() % 4], &green);
}

static void arithmeticLeavesAField(size_t offset, int index) {
  struct palette p = {0};
  p.pen = &red;
  p.paper = &green;
  MUSTALIAS(*(int **)((char *)&p + offset), &green);
  MUSTALIAS((&p.pen)[index], &green);
  NOALIAS((&p.pen)[index], &blue);
}

struct row { int *cells[3]; };
struct triple { int *left, *middle, *right; };

static void anotherStructLiesOverIt(void) {
  struct triple t;
  t.right = &blue;
  MUSTALIAS(((struct row *)&t)->cells[2], &blue);
}

static void *obtain(size_t size) { return malloc(size); }

static void wrappersMakeTheirOwnObjects(void) {
  void *a = obtain(8), *b = obtain(8);
  NOALIAS(a, b);
}

static void librariesMayReuseABuffer(void) {
  time_t now = 0;
  MAYALIAS(ctime(&now), asctime(localtime(&now)));
  NOALIAS(ctime(&now), &red);
}

int main(void) {
  fieldsAreApart();
  arithmeticLeavesAField(offsetof(struct palette, paper), 1);
  anotherStructLiesOverIt();
  wrappersMakeTheirOwnObjects();
  librariesMayReuseABuffer();
}
