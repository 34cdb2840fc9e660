// A set of words. A subclass makes larger links, and the set frees them all.
class WordSet {
public:
  explicit WordSet(int width) : width_(width), buckets_(new Link *[width]()) {}
  virtual ~WordSet();
  void add(unsigned word);

protected:
  struct Link {
    unsigned word;
    Link *rest;
  };
  virtual Link *makeLink();
  Link *place(unsigned word);

private:
  int width_;
  Link **buckets_;
};

class WordCounts : public WordSet {
public:
  using WordSet::WordSet;
  void set(unsigned word, long count);

protected:
  struct CountedLink : Link {
    long count;
  };
  Link *makeLink() override;
};

WordSet::~WordSet() {
  for (int i = 0; i < width_; i++)
    for (Link *link = buckets_[i], *rest; link; link = rest) {
      rest = link->rest;
      delete link; // warn: non-virtual-delete
    }
  delete[] buckets_;
}

WordSet::Link *WordSet::makeLink() { return new Link; }
WordSet::Link *WordCounts::makeLink() { return new CountedLink; }

WordSet::Link *WordSet::place(unsigned word) {
  Link *link = makeLink();
  link->word = word;
  link->rest = buckets_[word % width_];
  return buckets_[word % width_] = link;
}

void WordSet::add(unsigned word) { place(word); }
void WordCounts::set(unsigned word, long count) { static_cast<CountedLink *>(place(word))->count = count; }
