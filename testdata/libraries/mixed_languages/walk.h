#ifdef __cplusplus
extern "C" {
#endif
struct entry {
  int key;
};
void walk(void (*visit)(int), int key);
void walk_with_scratch(void (*visit)(int), int key);
struct entry *entry_find(int key);
struct entry *entry_new(int key);
void entry_free(struct entry *e);
int entry_key(const struct entry *e);
#ifdef __cplusplus
}
#endif
