#include <stddef.h>
void *g_malloc0(size_t);
void g_free(void *);
void *g_type_check_instance_cast(void *, unsigned long);
void *g_hash_table_lookup(void *table, const void *key);
struct item { struct item *next; int n; };
int second(void) {
  struct item *first = g_malloc0(sizeof *first);
  int n = first->next->n; // want: null-deref
  g_free(first);
  return n;
}
int lost(void) { return ((struct item *)g_malloc0(16))->n; } // want: leak
int cast(void) {
  struct item *made = g_malloc0(sizeof *made), *same = g_type_check_instance_cast(made, 80);
  g_free(made);
  return same->n; // want: use-after-free
}
int count(void *table, const char *key) {
  struct item *found = g_hash_table_lookup(table, key);
  return found ? found->n : 0;
}
void bump(void *table, const char *key) {
  struct item *found = g_hash_table_lookup(table, key);
  found->n++; // warn: null-deref
}
