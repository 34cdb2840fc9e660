// The exception classes of the standard library, whose type_info is not in the program.
#include <any>
#include <cstring>
#include <exception>
#include <filesystem>
#include <functional>
#include <future>
#include <ios>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <variant>

#define CATCHES(statement, handler) try { statement; } catch (const handler &) {}

struct ParseError : std::runtime_error {
  ParseError() : std::runtime_error("parse") {}
  int line = 3;
};
struct DiskError : std::system_error {
  DiskError() : std::system_error(5, std::generic_category()) {}
};
struct Located {
  int *where = nullptr;
};
struct Mixed : Located, std::out_of_range {
  Mixed() : std::out_of_range("mixed") {}
};
struct Twice : std::runtime_error, std::logic_error {
  Twice() : std::runtime_error("a"), std::logic_error("b") {}
};
struct Silent : std::exception {
  const char *what() const noexcept override { return nullptr; }
};
using std::filesystem::filesystem_error;

void userClass() noexcept { CATCHES(throw ParseError(), std::exception) }
void otherBranch() noexcept { CATCHES(throw ParseError(), std::logic_error) } // want: uncaught-exception
void twoExceptions() noexcept { CATCHES(throw Twice(), std::exception) } // want: uncaught-exception
void systemError() noexcept { CATCHES(throw DiskError(), std::runtime_error) }
void systemErrorMissed() noexcept { CATCHES(throw DiskError(), std::ios_base::failure) } // want: uncaught-exception
void streamError() noexcept { CATCHES(throw std::ios_base::failure("io"), std::system_error) }
void streamErrorMissed() noexcept { CATCHES(throw std::ios_base::failure("io"), std::logic_error) } // want: uncaught-exception
void fileError() noexcept { CATCHES(throw filesystem_error("fs", std::error_code()), std::system_error) }
void fileErrorMissed() noexcept { CATCHES(throw filesystem_error("fs", std::error_code()), std::logic_error) } // want: uncaught-exception
void futureError() noexcept { CATCHES(throw std::future_error(std::future_errc::no_state), std::logic_error) }
void emptyOptional() noexcept { CATCHES(std::optional<int>().value(), std::exception) }
void emptyOptionalMissed() noexcept { CATCHES(std::optional<int>().value(), std::logic_error) } // want: uncaught-exception
void otherAlternative() noexcept { CATCHES(std::get<1>(std::variant<int, long>(1)), std::bad_variant_access) }
void otherAlternativeMissed() noexcept { CATCHES(std::get<1>(std::variant<int, long>(1)), std::bad_cast) } // want: uncaught-exception
void rightAny() noexcept { std::any_cast<int>(std::any(1)); }
void otherAny() noexcept { CATCHES(std::any_cast<long>(std::any(1)), std::bad_cast) }
void otherAnyMissed() noexcept { CATCHES(std::any_cast<long>(std::any(1)), std::runtime_error) } // want: uncaught-exception
void emptyFunction() noexcept { CATCHES(std::function<void()>()(), std::exception) }
void emptyFunctionMissed() noexcept { CATCHES(std::function<void()>()(), std::runtime_error) } // want: uncaught-exception

int secondBase() {
  try {
    throw Mixed();
  } catch (const std::logic_error &e) {
    return *dynamic_cast<const Located &>(e).where; // want: null-deref
  }
}

int castsWhatItCaught() {
  try {
    throw ParseError();
  } catch (const std::exception &e) {
    int line = dynamic_cast<const ParseError *>(&e)->line;
    return line + dynamic_cast<const DiskError *>(&e)->code().value(); // want: null-deref-after-cast
  }
}

int castsStandardException() {
  try {
    throw std::runtime_error("plain");
  } catch (const std::exception &e) {
    return dynamic_cast<const ParseError *>(&e)->line; // want: null-deref-after-cast
  }
}

int overridesWhat() {
  try {
    throw Silent();
  } catch (const std::exception &e) {
    return std::strlen(e.what()); // want: null-deref
  }
}

int inheritsWhat() noexcept {
  try {
    throw ParseError();
  } catch (const std::exception &e) {
    return std::strlen(e.what());
  }
}

int keepsForLater() noexcept {
  std::exception_ptr kept;
  const ParseError *first = nullptr;
  try {
    throw ParseError();
  } catch (const ParseError &e) {
    first = &e;
    kept = std::current_exception();
  }
  int line = first->line;
  try {
    std::rethrow_exception(kept);
  } catch (const ParseError &e) {
    return line + e.line;
  }
}

int nests() noexcept {
  try {
    try {
      throw ParseError();
    } catch (...) {
      std::throw_with_nested(std::logic_error("outer"));
    }
  } catch (const std::logic_error &outer) {
    try {
      std::rethrow_if_nested(outer);
    } catch (const ParseError &inner) {
      return inner.line;
    }
  }
  return 0;
}

void makesWithoutThrowing() noexcept { CATCHES(std::rethrow_exception(std::make_exception_ptr(ParseError())), ParseError) }

static std::exception_ptr kept(int code) {
  try {
    if (code > 1)
      throw 1.5;
    throw code;
  } catch (...) {
    return std::current_exception();
  }
}
void thrownAgain(int code) noexcept {
  try {
    std::exception_ptr failure = kept(code), copy = failure;
    std::rethrow_exception(copy);  // want: uncaught-exception
  } catch (int) {
  }
}
