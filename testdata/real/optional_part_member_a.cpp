// The constructor fills members from parts that a file may lack, by a home-made checked cast.
// One method tests the member and another does not.
struct Part {
  virtual ~Part() = default;
  virtual void *as(int) { return nullptr; }
  int label = 0;
  Part *sibling = nullptr;
};

template <class T> T *partCast(Part *part) { return part ? static_cast<T *>(part->as(T::kind)) : nullptr; }

struct Widths : Part {
  static const int kind = 1;
  void *as(int wanted) override { return wanted == kind ? this : nullptr; }
  int of(unsigned glyph) const { return base + glyph % 2; }
  int base = 5;
};

struct Heights : Part {
  static const int kind = 2;
  void *as(int wanted) override { return wanted == kind ? this : nullptr; }
  int of(unsigned glyph) const { return base + glyph % 3; }
  int base = 7;
};

struct Folder {
  Part *find(int label) const;
  Part *first = nullptr;
};

Part *Folder::find(int label) const {
  for (Part *part = first; part; part = part->sibling)
    if (part->label == label) return part;
  return nullptr;
}

class Metrics {
public:
  explicit Metrics(const Folder *folder);
  bool measure(unsigned glyph, int &width, int &height) const;
  int lineHeight() const;

private:
  Widths *widths_;
  Heights *heights_;
};

Metrics::Metrics(const Folder *folder) : widths_(partCast<Widths>(folder->find('w'))), heights_(partCast<Heights>(folder->find('h'))) {}

bool Metrics::measure(unsigned glyph, int &width, int &height) const {
  if (!widths_) return false;
  width = widths_->of(glyph);
  height = heights_->of(glyph); // warn: null-deref
  return true;
}

int Metrics::lineHeight() const { return heights_ ? heights_->of(0) : -1; }
