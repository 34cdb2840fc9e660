// A look-up returns null for a number that a file made up. Four of six callers test it.
#include <map>
#include <memory>
#include <vector>

struct Sheet {
  int width = 0, height = 0, ink = 0;
};

class Binder {
public:
  void put(unsigned number, int width, int height);
  std::shared_ptr<Sheet> sheet(unsigned number) const;
  int inkOfNew(unsigned number);

private:
  std::map<unsigned, std::shared_ptr<Sheet>> sheets_;
};

void Binder::put(unsigned number, int width, int height) { sheets_[number] = std::make_shared<Sheet>(Sheet{width, height, 1}); }

std::shared_ptr<Sheet> Binder::sheet(unsigned number) const {
  auto found = sheets_.find(number);
  if (found == sheets_.end()) return nullptr;
  return found->second;
}

int Binder::inkOfNew(unsigned number) {
  put(number, 1, 1);
  return sheet(number)->ink; // cannot miss
}

class Poster {
public:
  Poster(const Binder *binder, std::vector<unsigned> numbers) : binder_(binder), numbers_(std::move(numbers)) {}
  int width() const;
  int height() const;
  int allInk() const;
  bool isComplete() const;
  int inkOf(unsigned index) const;

private:
  const Binder *binder_;
  std::vector<unsigned> numbers_;
};

int Poster::width() const {
  auto first = binder_->sheet(numbers_[0]);
  return first ? first->width : -1;
}

int Poster::height() const {
  auto first = binder_->sheet(numbers_[0]);
  if (!first) return -1;
  return first->height;
}

int Poster::allInk() const {
  int ink = 0;
  for (unsigned number : numbers_) {
    auto piece = binder_->sheet(number);
    if (!piece) return -1;
    ink += piece->ink;
  }
  return ink;
}

bool Poster::isComplete() const {
  for (unsigned number : numbers_)
    if (!binder_->sheet(number)) return false;
  return true;
}

int Poster::inkOf(unsigned index) const {
  auto piece = binder_->sheet(numbers_[index]);
  return piece->ink; // warn: null-deref
}
