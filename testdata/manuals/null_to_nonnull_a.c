void publish(const char *topic) __attribute__((nonnull));
void announce(void) {
  publish(0); // known miss: null-deref
}
