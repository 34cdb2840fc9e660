// Input is free, but only as far as the functions that read it allow.
#include <cstdio>
#include <cstdlib>
#include <cstring>

static int cell;
static int *when(bool condition) { return condition ? &cell : nullptr; }

int contradictoryArithmetic(int n) { return n == 3 ? *when(n % 2 != 0) : 0; }

int possibleArithmetic(int n) {
  return n > 10 ? *when(n % 7 != 3) : 0; // want: null-deref
}

int narrowedByACast(int n) { return n >= 0 && n < 100 ? *when(static_cast<unsigned char>(n) < 200) : 0; }

int afterADivision(int n) {
  int share = 100 / n;
  return share + *when(n != 0);
}

int oneTextEqualsOnlyOne(const char *verb) {
  int *p = when(std::strcmp(verb, "stop") != 0);
  return std::strcmp(verb, "go") == 0 ? *p : 0;
}

int forgottenVerb(const char *verb) {
  return *when(std::strcmp(verb, "stop") != 0); // want: null-deref
}

int environmentStaysPut() {
  int *p = when(std::getenv("TRACE") != nullptr);
  return std::getenv("TRACE") ? *p : 0;
}

int scanfCountsItsItems() {
  int a = 0, b = 0;
  return *when(std::scanf("%d %d", &a, &b) <= 2);
}

int failedScanfWritesNothing() {
  int n = 5;
  return std::scanf("%d", &n) == 1 ? 0 : *when(n == 5);
}

int commandLine(int count, char **words) {
  int *p = when(words[1] != nullptr);
  return count > 1 ? *p : 0;
}

int randomIsNotNegative() { return *when(std::rand() % 3 >= 0); }

enum Colour { Red, Green, ColourCount };
int onlyEnumerators(Colour colour) { return *when(colour == Red || colour == Green); }

int processors();
bool isParallel();
int relatedExternals() {
  int *p = when(isParallel());
  return processors() > 1 ? *p : 0;
}

int nextEvent();
void eventLoop() {
  int *target = &cell;
  for (int event; (event = nextEvent()) != 0;) {
    if (event == 1)
      target = nullptr;
    else if (event == 2)
      ++*target; // warn: null-deref
  }
}
