// A helper sets its output only on success. One caller looks at the status and one does not.
#include <vector>

enum class Outcome { Fine, Bad };

struct Recipe {
  int serves;
  std::vector<int> grams;
};

struct Order {
  enum { Single, Buffet } sort;
  unsigned dish;
  std::vector<unsigned> dishes;
};

class Scales {
public:
  void weigh(const std::vector<int> *grams);
  int total = 0;
};

void Scales::weigh(const std::vector<int> *grams) {
  for (int amount : *grams) total += amount; // warn: null-deref
}

class Kitchen {
public:
  explicit Kitchen(const std::vector<Recipe *> *book) : book_(book) {}
  void take(const Order *order);

private:
  Outcome lookUp(unsigned dish, const Recipe **recipe);
  const std::vector<Recipe *> *book_;
  Scales scales_;
  int complaints_ = 0;
};

Outcome Kitchen::lookUp(unsigned dish, const Recipe **recipe) {
  if (dish >= book_->size()) {
    complaints_++;
    return Outcome::Bad;
  }
  if (recipe) *recipe = (*book_)[dish];
  return Outcome::Fine;
}

void Kitchen::take(const Order *order) {
  switch (order->sort) {
  case Order::Single: {
    const Recipe *recipe;
    if (lookUp(order->dish, &recipe) == Outcome::Fine) scales_.weigh(&recipe->grams);
    break;
  }
  case Order::Buffet:
    for (unsigned dish : order->dishes) {
      const Recipe *recipe = nullptr;
      lookUp(dish, &recipe);
      scales_.weigh(&recipe->grams);
    }
    break;
  }
}
