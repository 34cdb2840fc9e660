#include <string>
#include <variant>

// The first column holds a label, and the others hold amounts.
using Cell = std::variant<int, std::string>;

static Cell cellAt(int column) {
  if (column == 0)
    return std::string("total");
  return column;
}

int amountOf(int column) noexcept {
  Cell cell = cellAt(column);
  return std::get<int>(cell);  // want: uncaught-exception
}
