// Handlers in a table share one signature. The reader passes null for absent hints; two handlers know that.
#include <map>
#include <string>
#include <vector>

struct Hints {
  bool has(char flag) const { return flags.find(flag) != std::string::npos; }
  std::string flags;
};

struct Command {
  std::string verb;
  int amount;
};

using Handler = int (*)(const Command &, const Hints *);

static std::map<std::string, Handler> &handlers() {
  static std::map<std::string, Handler> table;
  return table;
}

namespace {
int onMove(const Command &command, const Hints *hints) { return hints && hints->has('f') ? 2 * command.amount : command.amount; }

int onTurn(const Command &command, const Hints *hints) {
  if (hints) {
    if (hints->has('l')) return -command.amount;
  }
  return command.amount;
}

int onLift(const Command &command, const Hints *hints) {
  if (hints->has('s')) return command.amount / 2; // warn: null-deref
  return command.amount;
}

struct Enrol {
  Enrol() {
    handlers()["move"] = onMove;
    handlers()["turn"] = onTurn;
    handlers()["lift"] = onLift;
  }
} enrol;
} // namespace

struct Token {
  enum { Verb, Flags, Stop } sort;
  std::string text;
};

class Script {
public:
  int run();
  std::vector<Token> tokens;
};

int Script::run() {
  int sum = 0;
  Command command{"", 4};
  Hints written;
  const Hints *hints = nullptr;
  for (const Token &token : tokens) {
    switch (token.sort) {
    case Token::Verb:
      command.verb = token.text;
      hints = nullptr;
      break;
    case Token::Flags:
      written.flags = token.text;
      hints = &written;
      break;
    case Token::Stop:
      auto found = handlers().find(command.verb);
      if (found != handlers().end()) sum += found->second(command, hints);
    }
  }
  return sum;
}
