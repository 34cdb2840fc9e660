#include <optional>

struct Font {
  int points;
};
struct Theme {
  const Font *font = nullptr;
};

static std::optional<Theme> themeFor(int id) {
  static const Font serif{12};
  if (id == 1)
    return Theme{&serif};
  if (id == 2)
    return Theme{};
  return std::nullopt;
}

int fontSize(int id) {
  std::optional<Theme> theme = themeFor(id);
  if (!theme)
    return 10;
  return theme->font->points;  // want: null-deref
}
