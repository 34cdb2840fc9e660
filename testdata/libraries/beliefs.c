// What the rest of a program believes of a result or a field.
struct item { int size; struct item *spare; };
struct shelf { int count; struct item *first; };

static struct item *top(struct shelf *s) {
  if (s->count == 0)
    return 0;
  return s->first;
}
int top_size(struct shelf *s) {
  struct item *found = top(s);
  return found ? found->size : 0;
}
int top_twice(struct shelf *s) {
  return 2 * top(s)->size; // warn: null-deref
}

// So many uses without a test show that the callers know when there is an item.
static struct item *any(struct shelf *s) {
  if (s->count < 0)
    return 0;
  return s->first;
}
#define TESTS(name) int name(struct shelf *s) { struct item *found = any(s); return found ? found->size : 0; }
TESTS(test1)
TESTS(test2)
TESTS(test3)
TESTS(test4)
TESTS(test5)
int use1(struct shelf *s) { return any(s)->size + 1; }
int use2(struct shelf *s) { return any(s)->size + 2; }
int use3(struct shelf *s) { return any(s)->size + 3; }
int use4(struct shelf *s) { return any(s)->size + 4; }
int use5(struct shelf *s) { return any(s)->size + 5; }

// A function that a macro generates is written for all programs.
int has_spare(struct item *i) {
  if (i->spare)
    return 1;
  return 0;
}
#define GENERATE(name)                  \
  int name(struct item *i, int a, int b) { \
    int n = i->spare->size;             \
    if (a > 1) n += 1;                  \
    if (a > 2) n += 2;                  \
    if (b > 3) n += 3;                  \
    if (b > 4) n += 4;                  \
    if (b > 5) n += 5;                  \
    return n;                           \
  }
GENERATE(weigh_spare)

// A cursor takes its node from a link that may be null, so it may be null itself.
struct cell { struct cell *after; int item; };
struct cursor { struct cell *at; };
int cell_count(struct cell *c) { return c->after ? 1 + cell_count(c->after) : 1; }
void cursor_step(struct cursor *k) { if (k->at) k->at = k->at->after; }
void cursor_clear(struct cursor *k) { if (k->at) k->at->item = 0; }
void cursor_set(struct cursor *k, int item) { k->at->item = item; } // warn: null-deref

// The test says nothing of what the field gets after it, and a store to another field does not undo it.
struct link { struct link *before, *beyond; };
struct chain { struct link *first, *last; long size; };
void chain_drop(struct chain *c, struct link *l) {
  if (l->beyond == 0) c->first = l->before;
  l->beyond->before = l->before; // warn: null-deref
}

// Each other loop tests the elements.
struct fault { int line; };
int fault_first(struct fault **all, int n) {
  for (int i = 0; i < n; i++) if (all[i]) return all[i]->line;
  return 0;
}
int fault_last(struct fault **all, int n) {
  while (n--) if (all[n]) return all[n]->line;
  return 0;
}
void fault_shift(struct fault **all, int n) {
  for (int i = 0; i < n; i++) if (all[i]) all[i]->line++;
}
void fault_reset(struct fault **all) { all[1]->line = 0; } // known miss: null-deref

// The test of a loop's cursor says nothing of the link that it has in the next round.
struct row { struct row *below; int height; };
int rows_after(struct row *r) { return r->below ? r->below->height : 0; }
int rows_pairs(struct row *r) {
  int sum = 0;
  for (; r; r = r->below)
    sum += r->below->height; // warn: null-deref
  return sum;
}

// A global is weighed like a field.
static struct item *current;
void current_set(struct item *i) { current = i; }
void current_drop(void) { current = 0; }
int current_size(void) { return current ? current->size : 0; }
void current_grow(void) { if (current) current->size++; }
void current_shrink(void) { if (current) current->size--; }
void current_reset(void) { current->size = 0; } // warn: null-deref
