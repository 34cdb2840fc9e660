extern int hook(void) __attribute__((weak));
int main(void) { int *p = 0; if (hook) return hook(); return *p; } // known miss: null-deref
