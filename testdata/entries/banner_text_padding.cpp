#include <cstdio>
#include <string>

static void pad(std::string &text, int width) {
  for (int i = 0; i < width; ++i)
    text.push_back(' ');
}

char bannerInitial(int margin) {
  std::string banner = "Welcome to the reading room";
  const char *text = banner.c_str();
  pad(banner, margin);
  std::puts(banner.c_str());
  return text[0];  // want: use-after-free
}
