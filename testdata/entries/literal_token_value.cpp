#include <memory>

struct Token {
  virtual ~Token() = default;
};
struct Digit : Token {
  explicit Digit(int value) : value(value) {}
  int value;
};
struct Symbol : Token {};

static bool isDigit(char c) { return c >= '0' && c <= '9'; }

static std::shared_ptr<Token> scan(const char *text) {
  if (isDigit(text[0]))
    return std::make_shared<Digit>(text[0] - '0');
  return std::make_shared<Symbol>();
}

int literalValue(const char *text) {
  auto token = scan(text);
  if (text[0] > '9')
    return -1;
  return std::static_pointer_cast<Digit>(token)->value;  // want: invalid-downcast
}
