#include <stdlib.h>
void transmit(const char *packet);
void flush(void) {
  char *packet = calloc(32, 1);
  free(packet);
  transmit(packet); // warn: use-after-free
}
