// What one side of a branch has let others write is not known after the sides meet.
struct slot { int **where; };
extern struct slot pending;
extern void fill_pending(void);

struct device { int is_open; };

int read_level(struct device *d) {
  int *level = 0;
  if (d->is_open) {
    pending.where = &level;
    fill_pending();
  }
  return d->is_open ? *level : 0;
}

int read_level_anyway(struct device *d) {
  int *level = 0;
  if (!d->is_open) {
    d->is_open = 1;
  } else {
    pending.where = &level;
    fill_pending();
  }
  return *level;
}
