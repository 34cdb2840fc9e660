// Nothing here needs RTTI, so either unit or both may be compiled without it.
#include "widget.h"

static int read(Widget &w) { return *w.state(); } // want: null-deref
int readsButton() {
  Button b;
  return read(b);
}
int readsSlider() {
  Slider s;
  return *static_cast<Widget &>(s).state();
}

void refreshesWhileDestroyed() {
  Slider s;
  s.eager = true;
}

struct Link : Clickable {
  long target = 0;
};
void deletesThroughBase() {
  Clickable *link = new Link;
  delete link; // want: non-virtual-delete
}

struct Knob : Widget {
  int *state() override { return &angle; }
  long turns = 0;
  int angle = 0;
};
struct Dial : Knob {};
static long turnsOf(Widget &w) { return static_cast<Knob &>(w).turns; } // want: invalid-downcast
long castsToSibling() {
  Slider s;
  return turnsOf(s);
}
long castsToMiddle() {
  Dial d;
  Widget &w = d;
  return static_cast<Knob &>(w).turns;
}
long castsFromSecondBase() {
  Button b;
  Clickable &c = b;
  return static_cast<Button &>(c).pressed;
}

void catchesBase() noexcept {
  try {
    jam();
  } catch (Failure &) {
  }
}
void catchesOther() noexcept {
  try {
    jam();
  } catch (Clickable &) {
  }
}
