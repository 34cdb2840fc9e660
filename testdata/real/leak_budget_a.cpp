#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>
static bool drain(FILE *f, std::vector<unsigned char> *out) {
  out->resize(0);
  unsigned char chunk[4096];
  while (size_t n = fread(chunk, 1, sizeof chunk, f)) {
    size_t at = out->size();
    out->resize(at + n);
    memcpy(out->data() + at, chunk, n);
  }
  return !ferror(f);
}
bool slurp(std::string_view name, std::vector<unsigned char> *out) {
  std::string path(name);
  if (name == "-") return drain(stdin, out);
  FILE *f = fopen(path.c_str(), "rb"); // warn: leak
  if (!f) return false;
  if (fseek(f, 0, SEEK_END) < 0) return drain(f, out);
  long size = ftell(f);
  if (size < 0) { fclose(f); return false; }
  out->resize(size);
  fclose(f);
  return true;
}
