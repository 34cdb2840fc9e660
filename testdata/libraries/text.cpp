// Input that is text: each path needs one text that gives all its answers.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

static int one = 1;
static int *unless(bool bad) { return bad ? nullptr : &one; }

int byName(const std::string &name) {
  return *unless(name == "none");  // want: null-deref
}
int twoNames(const std::string &name) { return *unless(name == "a" && name == "b"); }
int nameAndSize(const std::string &name) { return *unless(name.size() == 2 && name == "abc"); }
int nameAndByte(const char *name) { return *unless(name[0] == 'x' && !std::strcmp(name, "abc")); }
int spelledOut(const char *name) { return *unless(std::strcmp(name, "a") && name[0] == 'a' && !name[1]); }
int prefixAndLength(const char *name) {
  return *unless(!std::strncmp(name, "--", 2) && std::strlen(name) == 5);  // want: null-deref
}
int prefixTooLong(const char *name) { return *unless(!std::strncmp(name, "---", 3) && std::strlen(name) < 3); }
int numberAfterOption(const char *word) {
  if (!std::strcmp(word, "--help"))
    return 0;
  return *unless(std::atoi(word) == 12);  // want: null-deref
}
int numberOfAWord(const char *word) { return *unless(!std::strcmp(word, "7") && std::atoi(word) != 7); }
int suffix(std::string_view path) {
  return *unless(path.size() > 4 && path.substr(path.size() - 4) == ".csv");  // want: null-deref
}
int keyAndValue(const std::string &line) {
  auto at = line.find('=');
  if (at == std::string::npos)
    return 0;
  return *unless(line.substr(0, at) == "depth" && line.substr(at + 1) == "0");  // want: null-deref
}
int keyHoldsNoSeparator(const std::string &line) { return *unless(line.substr(0, line.find('=')) == "a=b"); }
char noSeparator(const char *line) {
  const char *at = std::strchr(line, ':');
  return at[1];  // want: null-deref
}

int inAMap(const std::string &key) {
  std::map<std::string, int *> table{{"left", &one}, {"right", &one}};
  return *table[key];  // want: null-deref
}
int foundInAMap(const std::string &key, const std::string &other) {
  std::map<std::string, int *> table{{"left", &one}, {other, &one}};
  return table.count(key) ? *table[key] : 0;
}

int knownTexts() {
  std::string text = "ab";
  text += 'c';
  text = text + "-" + text;
  text[0] = 'x';
  return *unless(text != "xbc-abc" || text.find("-a") != 3 || text.rfind('b') != 5 || text.substr(4, 2) != "ab");
}

int words(const std::string &line) {
  std::istringstream in(line);
  std::string verb;
  int count = 0;
  if (!(in >> verb >> count))
    return 0;
  return *unless(verb == "take" && count == 3);  // want: null-deref
}
int wordHasNoBlank() {
  std::string word;
  return *unless(std::cin >> word && (word.empty() || word == "a b"));
}
int knownFields() {
  std::stringstream in("1,two,,4");
  int count = 0;
  for (std::string field; std::getline(in, field, ',');)
    count += field.empty() ? 10 : 1;
  return *unless(count != 13);
}
int writtenTo() {
  std::stringstream both("");
  int n = 0;
  both << 5;
  return *unless(!(both >> n));
}
int lineFitsItsBuffer() {
  char line[4];
  return *unless(std::fgets(line, sizeof line, stdin) && line[0] && line[1] && line[2] && line[3]);
}

int strict(const std::string &digits) noexcept {
  return std::stoi(digits);  // want: uncaught-exception
}
int lenient(const std::string &digits) noexcept {
  try {
    return std::stoi(digits);
  } catch (const std::logic_error &) {
    return 0;
  }
}
char tail(const std::string &text) noexcept {
  return text.size() < 2 ? 0 : text.at(2);  // want: uncaught-exception
}

static std::string label(int n) { return std::to_string(n); }
int ofATemporary(int n) {
  const char *text = label(n).c_str();
  return std::puts(text);  // want: use-after-free
}
int outgrown() {
  std::string text = "short";
  const char *start = text.c_str();
  text += ", and then far too long for the room that it had";
  return std::printf("%s\n", start);  // want: use-after-free
}
int reserved() {
  std::string text;
  text.reserve(100);
  const char *start = text.c_str();
  text += "far too long for the room that it had at first";
  return *start;
}

int elements(const std::vector<int> &numbers) {
  int *last = &one;
  for (int n : numbers)
    last = unless(n < 0);
  return *last;  // want: null-deref
}
struct Bin {
  int aisle, room;
};
int plainElements(const std::vector<Bin> &bins) {
  return *unless(bins.size() == 2 && bins[1].room < 0);  // want: null-deref
}
int sizeOfElements(const std::vector<std::string> &names) {
  std::size_t count = 0;
  for (const auto &name : names)
    count += !name.empty() || name.size() == 0;
  return *unless(count != names.size());
}
