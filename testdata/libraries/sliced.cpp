// A container of a base class holds none of the derived objects that are put in it.
#include <vector>

struct Piece { virtual ~Piece() = default; };
struct Word : Piece {
  int length() const { return letters; } // warn: invalid-downcast
  int letters = 0;
};
std::vector<Piece> cut(const char *text);

struct Counter { bool isOn; int lettersIn(const char *text); };

int Counter::lettersIn(const char *text) {
  int sum = 0;
  for (Piece piece : cut(text))
    if (isOn)
      sum += static_cast<Word &>(piece).length();
  return sum;
}
