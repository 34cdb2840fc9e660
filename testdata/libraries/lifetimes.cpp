// Lifetimes that only look wrong, and some that are.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <typeinfo>
#include <unistd.h>
#include <vector>

struct Item {
  int references;
};
void adopt(Item *item);
Item *obtain();

void retriesClose(int fd) {
  while (close(fd) == -1 && errno == EINTR) {
  }
}

void closesOnBothPaths(int fd, bool failed) {
  if (failed)
    close(fd);
  close(fd); // want: double-close
}

void opensOneFileTwice() {
  for (int i = 0; i < 2; i++)
    if (std::FILE *file = std::fopen("settings", "r"))
      std::fclose(file);
}

int obtainsTwo() {
  Item *first = obtain();
  delete first;
  return obtain()->references;
}

static void release(Item *item) {
  if (--item->references == 0)
    delete item;
}
int holdsAnotherReference(Item *item) {
  release(item);
  return item->references;
}

void handsOver() { adopt(new Item); }

void onlyALengthErrorWouldLeak(std::vector<Item *> &items) { items.push_back(new Item); }

int returnsEarly(int n) {
  Item *item = new Item{n}; // want: leak
  if (n < 0)
    return -1;
  delete item;
  return 0;
}

const char *nameOfALibraryType() { return typeid(int).name(); }
