#include <memory>
#include <stdexcept>

struct Order {
  int quantity;
};

static int process(std::unique_ptr<Order> order) {
  if (order->quantity <= 0)
    throw std::invalid_argument("quantity");
  return order->quantity;
}

int submit(int quantity) {
  Order *order = new Order{quantity};
  try {
    return process(std::unique_ptr<Order>(order));
  } catch (const std::invalid_argument &) {
    return -1;
  }
}
