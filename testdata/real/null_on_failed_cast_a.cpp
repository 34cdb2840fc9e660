struct Event { virtual ~Event() {} };
struct Click : Event { int x; };
int column(Event *event) {
  int *where = nullptr;
  if (Click *click = dynamic_cast<Click *>(event)) where = &click->x;
  return *where; // warn: null-deref
}
