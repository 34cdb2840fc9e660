// An option is checked to be all digits, which does not keep it within an int.
// It has a main, as the real program does: the rule needs one.
#include <getopt.h>
#include <stdexcept>
#include <string>

bool wholeNumber(const std::string &text, int &number) {
  if (text.empty()) return false;
  for (char c : text)
    if (c < '0' || c > '9') return false;
  number = std::stoi(text); // known miss: uncaught-exception
  return true;
}

int main(int argc, char **argv) {
  static const option known[] = {{"copies", required_argument, nullptr, 'c'}, {nullptr, 0, nullptr, 0}};
  int copies = 1;
  for (int letter; (letter = getopt_long(argc, argv, "c:", known, nullptr)) != -1;)
    if (letter != 'c' || !wholeNumber(optarg, copies)) return 0;
  return copies > 100;
}
