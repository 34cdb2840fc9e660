// An optional store through an unknown address, earlier in the caller, demotes a certain fault to "possible".
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
static char mode = 'r';
char *title;
extern volatile int pick;
void prepare(void) { title = 0; if (mode != 'r') title = malloc(16); }
void label(void) {
  prepare();
  strcpy(title, "untitled"); // warn: null-deref
}
void scribble(void) { *(int *)(intptr_t)rand() = 1; }
void menu(void) {
  if (pick == 1 || pick == 9) scribble();
  if (pick == 2 || pick == 9) label();
}
