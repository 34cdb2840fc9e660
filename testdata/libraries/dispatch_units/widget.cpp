#include "widget.h"

Widget::Widget() = default;
Widget::~Widget() {
  if (eager)
    refresh();
}
void Widget::refresh() { state(); } // want: pure-virtual-call
void Clickable::click() { clicks++; }
Button::Button() = default;
int *Button::state() { return nullptr; }
Slider::Slider() = default;
int *Slider::state() { return &position; }
Failure::~Failure() = default;
Jammed::~Jammed() = default;
void jam() { throw Jammed(); } // want: uncaught-exception
