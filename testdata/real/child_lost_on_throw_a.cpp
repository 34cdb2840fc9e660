// A child is owned by a raw pointer while it reads itself, and reading throws at the end of the data.
#include <stdexcept>
#include <vector>

class Feed {
public:
  virtual ~Feed() = default;
  virtual int byte() = 0; // negative at the end
  int mustByte();
};

int Feed::mustByte() {
  int value = byte();
  if (value < 0) throw std::runtime_error("the data ends too soon");
  return value;
}

class Field {
public:
  virtual ~Field() = default;
  virtual void load(Feed &feed) = 0;
  virtual bool isUseful() const { return true; }
};

class Counter : public Field {
public:
  void load(Feed &feed) override { value_ = feed.mustByte(); }
  bool isUseful() const override { return value_ != 0; }

private:
  int value_ = 0;
};

struct Maker {
  int code;
  Field *(*make)();
};

class Group : public Field {
public:
  explicit Group(const std::vector<Maker> *makers) : makers_(makers) {}
  ~Group() override {
    for (Field *field : fields_) delete field;
  }
  void load(Feed &feed) override;

private:
  Field *upcoming(Feed &feed) const;
  const std::vector<Maker> *makers_;
  std::vector<Field *> fields_;
};

Field *makeCounter() { return new Counter; } // known miss: leak

Group *makeTally() {
  static const std::vector<Maker> makers = {{'c', makeCounter}};
  return new Group(&makers);
}

Field *Group::upcoming(Feed &feed) const {
  int code = feed.byte();
  for (const Maker &maker : *makers_)
    if (maker.code == code) return maker.make();
  return nullptr;
}

void Group::load(Feed &feed) {
  while (Field *field = upcoming(feed)) {
    field->load(feed);
    if (field->isUseful())
      fields_.push_back(field);
    else
      delete field;
  }
}
