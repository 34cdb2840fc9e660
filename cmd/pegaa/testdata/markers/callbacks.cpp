#include <functional>
#include <list>

void MUSTALIAS(void *, void *), NOALIAS(void *, void *);

int tea, milk;

struct Order {
  int *(*serve)(Order *);
  int *drink;
};
int *hot(Order *order) { return NOALIAS(order->drink, &milk), order->drink; }
int *cold(Order *order) { return NOALIAS(order->drink, &tea), order->drink; }
int *take(Order *order) { return order->serve(order); }

struct Guest {
  std::list<int *> drinks;
  int *favourite, *second;
};

int main() {
  Order first{hot, &tea}, second{cold, &milk};
  MUSTALIAS(take(&first), &tea);
  MUSTALIAS(take(&second), &milk);

  int *pot = &tea;
  std::function<int *()> pour = [pot] { return pot; }, copy = pour;
  MUSTALIAS(copy(), &tea);

  std::list<Guest> guests(1);
  guests.front().drinks.push_back(&tea);
  guests.front().favourite = &milk;
  MUSTALIAS(guests.front().drinks.front(), &tea);
  NOALIAS(guests.front().favourite, &tea);
}
