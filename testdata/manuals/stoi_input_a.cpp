#include <stdexcept>
#include <string>
int port(const std::string &text) noexcept {
  try {
    return std::stoi(text); // want: uncaught-exception
  } catch (const std::invalid_argument &) {
    return 0;
  }
}
int main(int argc, char **argv) {
  return argc > 1 ? std::stol(argv[1]) : 0; // warn: uncaught-exception
}
