#include <memory>
#include <vector>

struct Line {
  virtual ~Line() = default;
};
struct Charge : Line {
  int cents = 250;
};
struct Remark : Line {};

int invoiceTotal(int count) {
  std::vector<std::shared_ptr<Line>> lines;
  for (int i = 0; i < count; ++i)
    lines.push_back(std::make_shared<Charge>());
  if (count > 2)
    lines.push_back(std::make_shared<Remark>());

  int total = 0;
  for (const auto &line : lines) {
    auto charge = std::dynamic_pointer_cast<Charge>(line);
    if (!charge)
      continue;
    total += charge->cents;
  }
  return total;
}
