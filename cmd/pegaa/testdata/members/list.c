#include <stdlib.h>
#include <string.h>

struct node { int key; struct node *next; int *data; };
typedef struct { struct node *head, *tail; } list;
struct table {
  long size;
  list rows[2][2];
  union { int *number; char *text; };
  struct { int *low, *high; } range;
};
typedef struct { int *in, *out; } channel;

int a, b, c, d, e;
struct node first = {1, 0, &a};
list all = {&first, 0};

static void append(list *l, int *data) {
  struct node *n = calloc(1, sizeof *n);
  n->data = data;
  l->tail = n;
  first.next = n;
}
static void small(list by_value) {
  void *copy;
  copy = by_value.tail;
  copy = by_value.head->data;
}
static void large(struct table by_value) {
  void *copy;
  copy = by_value.range.high;
}
void exported(channel *from_outside, struct node *other) {
  void *copy;
  from_outside->out = &d;
  other->data = &e;
  copy = from_outside->out;
  copy = from_outside->in;
  copy = other->data;
}
int run(int i) {
  void *copy;
  struct node in_registers, *p = &first, **pp = &p, *two[2];
  struct table t, twin;
  in_registers.next = &first;
  in_registers.data = &c;
  two[0] = two[1] = &first;
  append(&all, &b);
  t.rows[i][1] = all;
  t.number = &c;
  t.range.low = &d;
  t.range.high = &e;
  memcpy(&twin, &t, sizeof t);
  small(all);
  large(t);
  copy = in_registers.data;
  copy = in_registers.next->data;
  copy = p->data;
  copy = p->next->data;
  copy = (*p).next;
  copy = *pp;
  copy = (*pp)->next->next;
  copy = two[1]->data;
  copy = all.head;
  copy = all.tail->data;
  copy = t.rows[i][1].tail;
  copy = t.text;
  copy = t.range.low;
  copy = twin.range.high;
  return 0;
}
