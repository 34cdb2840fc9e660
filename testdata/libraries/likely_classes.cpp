// What is likely although no path proves it, and what only looks so.
#include <map>
#include <memory>

struct Settings { int codec; bool isStrict; };

struct Decoder {
  virtual int rate() const { return 1; }
  ~Decoder() { ++ended; }
  static int ended;
};
struct WideDecoder : Decoder { int rate() const override { return 2; } };
struct NarrowDecoder : Decoder { int rate() const override { return 3; } };

static Decoder *makeWide() { return new WideDecoder; }
static Decoder *makeNarrow() { return new NarrowDecoder; }
static Decoder *(*const makers[])() = {makeWide, makeNarrow};

int rateOf(Settings &settings) {
  Decoder *decoder = makers[settings.codec]();
  int rate = decoder->rate();
  delete decoder; // warn: non-virtual-delete
  return rate;
}

struct Filter { virtual int gain() const { return 1; } };
struct Echo : Filter { long delay = 0; };
struct Reverb : Filter { long room[4] = {}; };

static Filter *makeEcho() { return new Echo; }
static Filter *makeReverb() { return new Reverb; }
static Filter *(*const filters[])() = {makeEcho, makeReverb};

int gainOf(Settings &settings) {
  Filter *filter = filters[settings.codec]();
  int gain = filter->gain();
  delete filter; // warn: non-virtual-delete
  return gain;
}

struct Value {
  virtual ~Value() = default;
  virtual int kind() const = 0;
};
struct Text : Value { int length = 0; int kind() const override { return 1; } };
struct List : Value { int kind() const override { return 2; } };

// The test that the compiler adds to a cast does not allow for a null.
int kindOf(Value *value) {
  if (auto *text = dynamic_cast<Text *>(value))
    return text->length;
  return value->kind();
}

struct Item {
  void setText();
  void setList();
  int kind() const;
  const Value &value() const;
  Value *held;
  int tag;
};
void Item::setText() { held = new Text, tag = 1; }
void Item::setList() { held = new List, tag = 2; }
int Item::kind() const { return tag; }
const Value &Item::value() const { return *held; }

int lengthOf(const Item &item) {
  if (item.kind() == 1)
    return dynamic_cast<const Text *>(&item.value())->length;
  return 0;
}

// The key is known to be new, so the map takes the object.
void record(std::map<int, std::unique_ptr<Text>> &texts, Settings &settings) {
  if (texts.count(settings.codec))
    return;
  Text *text = new Text;
  texts.emplace(settings.codec, std::unique_ptr<Text>(text));
  text->length = 1;
}

struct Refusal {};

void holdText(Item &item, Settings &settings) {
  Text *text = new Text; // warn: leak
  if (settings.isStrict)
    throw Refusal();
  item.held = text;
}

struct Status {
  static Status OK();
  int code;
};

static Status openText(Text **text) {
  *text = new Text;
  return Status::OK();
}

int textLength() {
  Text *text;
  Status status = openText(&text);
  if (status.code != 0)
    return -1;
  int length = text->length;
  delete text;
  return length;
}

struct Document {
  void read(bool isList);
  int length() const, lengthIfText() const, lengthByKind() const;
  std::shared_ptr<Value> body;
};

void Document::read(bool isList) {
  if (isList)
    body = std::make_shared<List>();
  else
    body = std::make_shared<Text>();
}

int Document::length() const {
  auto text = std::dynamic_pointer_cast<Text>(body);
  return text->length; // warn: null-deref-after-cast
}

int Document::lengthIfText() const {
  auto text = std::dynamic_pointer_cast<Text>(body);
  return text ? text->length : 0;
}

int Document::lengthByKind() const { return body->kind() == 1 ? std::dynamic_pointer_cast<Text>(body)->length : 0; }
