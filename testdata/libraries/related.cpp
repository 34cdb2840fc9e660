// Things that come from the same input agree with each other, even where they are not understood.
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <strings.h>

static int one = 1;
static int *require(bool holds) { return holds ? &one : nullptr; }

char printedPath(const char *name) {
  char path[64];
  std::snprintf(path, sizeof path, "out/%s", name);
  return *std::strrchr(path, '/');
}
char afterCounting(const char *text) {
  int commas = 0;
  for (const char *at = text; *at; ++at)
    commas += *at == ',';
  return commas > 0 ? *std::strchr(text, ',') : 0;
}
char afterScanning(const char *text) {
  int hours, minutes;
  return std::sscanf(text, "%d:%d", &hours, &minutes) == 2 ? *std::strchr(text, ':') : 0;
}
int believedTest(const char *text) {
  if (!std::isprint(text[0]))
    std::exit(1);
  return *require(text[0] != 0);
}
int classOfAByte(int c) { return *require(!std::isdigit(c) || (c >= '0' && c <= '9')); }
int digitOrNot(int c) {
  return *require(!std::isdigit(c) || c < '9');  // want: null-deref
}
int twoComparisons(const char *word) { return *require(strcasecmp(word, "quit") || strcasecmp(word, "keep")); }
int wordAndBytes(const char *head) {
  unsigned magic;
  if (std::memcmp(head, "RIFF", 4))
    return 0;
  std::memcpy(&magic, head, 4);
  return *require(magic != 0);
}
int shortRead() {
  char block[8] = {};
  std::fread(block, 1, 7, stdin);
  return *require(block[7] == 0);
}
int readBack() {
  FILE *file = std::tmpfile();
  if (!file)
    return 0;
  std::fputc('a', file);
  std::rewind(file);
  int c = std::fgetc(file);
  std::fclose(file);
  return *require(c != 'b');
}
int elementIsNotNull(const int *numbers, int count) {
  const int *best = nullptr;
  for (int i = 0; i < count; ++i)
    if (!best || numbers[i] > *best)
      best = &numbers[i];
  return count > 0 ? *require(*best >= numbers[0]) : 0;
}
int strippedLine() {
  char line[80];
  if (!std::fgets(line, sizeof line, stdin))
    return 0;
  line[std::strcspn(line, "\n")] = 0;
  return *require(std::strcmp(line, "stop"));  // want: null-deref
}

// A struct that only gathers numbers is input. One with a constructor may have an invariant.
enum class Mode { Plain, Fancy };
struct Options {
  Mode mode;
  bool wide;
  int depth;
};
int byReference(const Options &options) {
  return *require(!options.wide || options.depth != 3);  // want: null-deref
}
int byValue(Options options) {
  return *require(options.mode == Mode::Plain || options.depth > 0);  // want: null-deref
}
int onlyItsModes(const Options &options) { return *require(options.mode == Mode::Plain || options.mode == Mode::Fancy); }
struct Range {
  Range(int n) : low(n), high(n + 1) {}
  int low, high;
};
int ordered(const Range &range) { return *require(range.low < range.high) + Range(1).low; }

// So is what unknown code fills in, and what a method answers that only callers implement.
struct Event {
  int key;
};
bool poll(Event &);
int secondEvent() {
  int seen = 0;
  for (Event event; poll(event); ++seen)
    *require(seen == 0 || event.key != 'q') = 1;  // warn: null-deref
  return seen;
}
Mode currentMode();
int everyMode() {
  int *chosen = nullptr;
  switch (currentMode()) {
  case Mode::Plain:
  case Mode::Fancy:
    chosen = &one;
  }
  return *chosen;
}
struct Peer {
  virtual int receive() = 0;
};
int refused(Peer &peer) {
  return *require(peer.receive() >= 0);  // want: null-deref
}

// That unknown code may throw does not hide the throw that is known.
void note(const char *);
int afterAHandler(int n) {
  int *result = nullptr;
  try {
    note("start");
    if (n > 9)
      throw n;
    result = &one;
  } catch (...) {
  }
  return *result;  // want: null-deref
}
