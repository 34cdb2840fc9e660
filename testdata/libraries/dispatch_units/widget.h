struct Widget {
  Widget();
  virtual ~Widget();
  virtual int *state() = 0;
  void refresh();
  bool eager = false;
};
struct Clickable {
  virtual void click();
  long clicks = 0;
};
struct Button : Widget, Clickable {
  Button();
  int *state() override;
  long pressed = 0;
};
struct Slider : Widget {
  Slider();
  int *state() override;
  long range = 0;
  int position = 0;
};
struct Failure {
  virtual ~Failure();
};
struct Jammed : Failure {
  ~Jammed() override;
};
void jam();
