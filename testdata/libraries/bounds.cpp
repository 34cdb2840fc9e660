// An index that is checked against a length that the search cannot relate to the vector's.
#include <iostream>
#include <vector>

void marks() noexcept {
  int n = 0;
  if (!(std::cin >> n) || n < 1 || n > 9)
    return;
  std::vector<int> seen(n);
  for (int i; std::cin >> i;)
    if (i >= 0 && i < n)
      seen.at(i) = 1;
}
