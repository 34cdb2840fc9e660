// Objects that one round of a loop frees.
#include <vector>

struct Edit {
  virtual ~Edit();
  int at = 0;
};
struct Insert : Edit { ~Insert() override; };
Edit::~Edit() {}
Insert::~Insert() {}
Edit *makeInsert() { return new Insert; }

void dropCovered(std::vector<Edit *> &edits, unsigned i, const std::vector<int> &covered) {
  Insert *insert = dynamic_cast<Insert *>(edits[i]);
  if (!insert)
    return;
  for (int at : covered) {
    if (insert->at == at) { // warn: use-after-free
      delete edits[i];
      edits[i] = nullptr;
    }
  }
}

void dropOnce(Edit *edit, const std::vector<int> &covered) {
  for (int at : covered) {
    if (edit->at == at) {
      delete edit;
      break;
    }
  }
}

void dropWithFlag(Edit *edit, const int *covered, int count) {
  bool isGone = false;
  for (int i = 0; i < count && !isGone; i++) {
    if (edit->at == covered[i]) {
      delete edit;
      isGone = true;
    }
  }
}

int dropOthers(Edit **edits, int count) {
  Edit *kept = edits[0];
  edits[0] = edits[count];
  int sum = 0;
  for (int i = 0; i < count; i++) {
    sum += kept->at;
    delete edits[i];
  }
  return sum;
}
