// A loop over a member vector appends to that vector, and goes on with its reference.
#include <vector>

struct Shift {
  bool isNight;
  unsigned start, hours;
};

class Rota {
public:
  void splitNights();
  std::vector<Shift> shifts;
  unsigned longest = 4;
};

void Rota::splitNights() {
  for (Shift &shift : shifts) {
    if (!shift.isNight) continue;
    unsigned begin = shift.start, end = begin + shift.hours;
    for (unsigned at = begin; at < end; at += longest) {
      Shift piece = shift; // warn: use-after-free
      piece.start = at;
      piece.hours = end - at < longest ? end - at : longest;
      if (at == begin)
        shift = piece;
      else
        shifts.push_back(piece);
    }
  }
}
