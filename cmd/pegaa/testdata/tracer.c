// Appends to the file TRACE a record for each indirect call, unless it has one already: the
// target, then the return addresses from the call outwards, then zeros up to DEPTH of them.
#include <fcntl.h>
#include <stdint.h>
#include <unistd.h>

enum { slots = 1 << 22 };

struct frame {
  struct frame *caller;
  char *returnsTo;
};

extern char __executable_start[], etext[];

static int isNew(uint64_t hash) {
  static uint64_t seen[slots];
  for (uint64_t i = hash >> 20, tries = 0; tries < 64; i++, tries++) {
    uint64_t old = __sync_val_compare_and_swap(&seen[i % slots], 0, hash);
    if (old == 0 || old == hash) return old == 0;
  }
  return 1;
}

void __sanitizer_cov_trace_pc(void) {}

void __sanitizer_cov_trace_pc_indir(uintptr_t target) {
  uint64_t record[1 + DEPTH] = {target}, hash = target;
  struct frame *f = __builtin_frame_address(0);
  // Only the program's own functions are sure to keep a frame pointer.
  for (int i = 1; i <= DEPTH && f && f->returnsTo >= __executable_start && f->returnsTo < etext; i++, f = f->caller) {
    record[i] = (uintptr_t)f->returnsTo;
    hash = ((hash ^ hash >> 29) * 0x9e3779b97f4a7c15) ^ record[i];
  }
  if (isNew(hash * 0x9e3779b97f4a7c15 | 1)) {
    int file = open(TRACE, O_WRONLY | O_APPEND | O_CREAT, 0666); // each time, as programs close what they inherit
    if (write(file, record, sizeof record) != sizeof record) __builtin_trap();
    close(file);
  }
}
