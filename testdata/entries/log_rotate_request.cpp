#include <fcntl.h>
#include <unistd.h>

int nextEvent();

void writeLog(const char *path) {
  int log = open(path, O_WRONLY | O_APPEND);
  if (log < 0)
    return;
  while (int event = nextEvent()) {
    if (event == 2) {
      close(log);
      break;
    }
    write(log, ".", 1);
  }
  if (log >= 0)
    close(log);  // warn: double-close
}
