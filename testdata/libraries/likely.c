// Faults behind a branch on the callers' state, which are found where states are kept apart.
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct store { int is_full, is_locked, owns_names, borrows_names, users; char *name; struct store *next; };

int rename_store(struct store *s) {
  char *name = malloc(16); // warn: leak
  if (s->is_locked)
    return -1;
  s->name = name;
  return 0;
}

int rename_store_tidily(struct store *s) {
  char *name = malloc(16);
  if (s->is_locked) {
    free(name);
    return -1;
  }
  s->name = name;
  return 0;
}

// The two tests may be one question, asked in two ways.
void rename_or_drop(struct store *s) {
  char *name = malloc(16);
  if (s->owns_names)
    s->name = name;
  if (s->borrows_names)
    free(name);
}

// The cases may be all that there are.
void hand_over(struct store *s) {
  char *name = malloc(16);
  if (s->users == 1)
    s->name = name;
  else if (s->users == 2)
    s->next->name = name;
}

static char *next_word(struct store *s) {
  if (s->is_locked)
    return NULL;
  return malloc(8); // warn: leak
}

int skip_word(struct store *s) {
  char *word = next_word(s);
  if (!word || s->is_full)
    return 0;
  free(word);
  return 1;
}

struct entry { char *text; };

static int fill(struct store *s, struct entry *e) {
  e->text = malloc(8);
  if (s->is_full) {
    free(e->text);
    return 0;
  }
  return 1;
}

void fill_and_drop(struct store *s) {
  struct entry e;
  fill(s, &e);
  free(e.text); // warn: double-free
}

void fill_and_keep(struct store *s) {
  struct entry e;
  if (fill(s, &e))
    s->name = e.text;
}

static int drain(struct store *s, int fd) {
  if (s->is_full) {
    close(fd);
    return -1;
  }
  return 0;
}

int load(struct store *s) {
  int fd = open("store", O_RDONLY);
  if (fd < 0)
    return -1;
  int status = drain(s, fd);
  close(fd); // warn: double-close
  return status;
}

static void release(struct store *s) {
  if (--s->users == 0)
    free(s);
}

// The caller holds another reference.
int release_one(struct store *s) {
  release(s);
  return s->is_full;
}

int count_next(struct store *s) {
  struct store *next = s->next;
  if (!next)
    s->users = 0;
  return next->users; // warn: null-deref
}

int count_next_if_full(struct store *s) {
  struct store *next = s->next;
  if (!next)
    s->users = 0;
  return s->is_full ? next->users : 0;
}

// A test without code for the null may only be one too many.
int count_next_carefully(struct store *s) {
  struct store *next = s->next;
  if (next)
    s->users = 1;
  return next->users;
}

static void complain(const char *format, ...) {
  va_list args;
  va_start(args, format);
  vfprintf(stderr, format, args);
  va_end(args);
}

void refuse(struct store *s) {
  char *name = strdup(s->name);
  free(name);
  complain("at %p", name);
  complain("bad name %s", name); // want: use-after-free
}

// A hook that users may replace still allocates.
static void *(*allocate)(size_t) = malloc;
static void (*dispose)(void *) = free;

void set_hooks(void *(*a)(size_t), void (*d)(void *)) {
  allocate = a;
  dispose = d;
}

void dispose_twice(void) {
  char *text = allocate(8);
  dispose(text);
  dispose(text); // want: double-free
}

char *new_name(struct store *s) {
  char *name = malloc(8); // warn: leak
  if (s->is_locked)
    return NULL;
  name[0] = 0;
  return name;
}

void grumble(const char *);
void log_line(const char *, ...);
_Noreturn void fatal_error(const char *);

int rename_loudly(struct store *s) {
  char *name = malloc(8); // warn: leak
  if (s->is_locked) {
    grumble("locked");
    return -1;
  }
  s->name = name;
  return 0;
}

int rename_or_die(struct store *s) {
  char *name = malloc(8);
  if (s->is_locked) {
    fatal_error("locked");
    return -1;
  }
  s->name = name;
  return 0;
}

void announce(struct store *s) {
  char *name = strdup(s->name);
  free(name);
  if (s->is_full)
    log_line("%s is full", name); // warn: use-after-free
}

int place_name(struct store *s) {
  char *name = malloc(8);
  switch (s->users) {
  case 0: s->name = name; return 0;
  case 1: s->next->name = name; return 0;
  }
  return -1;
}

static int copy_name(struct store *s, char **out) {
  *out = malloc(8);
  return s->users;
}

// The count is never negative.
int peek(struct store *s) {
  char *name;
  if (copy_name(s, &name) < 0)
    return -1;
  free(name);
  return 0;
}

// The call in between leaves the flag alone.
int ask_twice(struct store *s) {
  char *word = s->is_locked ? NULL : malloc(8);
  log_line("asking");
  if (s->is_locked)
    return 0;
  free(word);
  return 1;
}

// The link is the store's own, if it has no next one.
int append(struct store *s, struct store **link, struct store *added) {
  if (!s->next)
    s->users = 1;
  *link = added;
  return s->next->users;
}

static void *(*resize)(void *, size_t) = realloc;

void set_resize(void *(*r)(void *, size_t)) { resize = r; }

void resize_to_nothing(void) { resize(resize(NULL, 8), 0); }

static void free_if_any(void *p) {
  if (p)
    free(p);
}

int drop_next(struct store *s) {
  free_if_any(s->next);
  return s->next->users; // want: use-after-free
}

void replace_name(struct store *s) {
  free_if_any(s->name);
  s->name = malloc(8);
  s->name[0] = 0;
}
