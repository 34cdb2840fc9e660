class QObject;
struct QMetaObject { const QObject *cast(const QObject *) const; };
class QObject { public: int id; };
struct Button : QObject { static const QMetaObject staticMetaObject; int width; };
int widthOf(const QObject *o) {
  auto *b = static_cast<const Button *>(Button::staticMetaObject.cast(o));
  return b ? b->width : 0;
}
int halfOf(const QObject *o) {
  auto *b = static_cast<const Button *>(Button::staticMetaObject.cast(o));
  return b->width / 2; // warn: null-deref
}
