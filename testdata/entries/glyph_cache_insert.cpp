#include <unordered_map>

struct Glyph {
  int advance = 8;
};

int countGlyphs(const char *text) {
  std::unordered_map<char, Glyph *> cache;
  for (; *text; ++text) {
    Glyph *glyph = new Glyph;  // want: leak
    cache.emplace(*text, glyph);
  }
  for (auto &entry : cache)
    delete entry.second;
  return static_cast<int>(cache.size());
}
