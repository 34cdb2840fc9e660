// The path of success closes the descriptor, and then falls into the common clean-up.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

struct Packer; // of another library
Packer *packer_start(int descriptor);
int packer_add(Packer *packer, const char *member);
void packer_end(Packer *packer);

struct Backup {
  const char *folder;
  const char **members;
  int count;
};

static int addAll(Packer *packer, const Backup *backup) {
  for (int i = 0; i < backup->count; i++)
    if (packer_add(packer, backup->members[i]) != 0) return 3;
  return 0;
}

int backup_seal(const Backup *backup) {
  char draft[256], finished[256];
  Packer *packer = nullptr;
  int status = 0;
  std::snprintf(draft, sizeof draft, "%s/draft-XXXXXX", backup->folder);
  std::snprintf(finished, sizeof finished, "%s/backup", backup->folder);
  int out = mkstemp(draft);
  if (out < 0) return 1;
  if (!(packer = packer_start(out))) {
    status = 2;
    goto leave;
  }
  if ((status = addAll(packer, backup))) goto leave;
  if (fsync(out) != 0 || close(out) != 0) {
    status = 4;
    goto leave;
  }
  if (std::rename(draft, finished) != 0) status = 5;
leave:
  if (packer) packer_end(packer);
  if (out >= 0) close(out); // known miss: double-close
  return status;
}
