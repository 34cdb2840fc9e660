#include <fstream>
#include <sstream>
struct Sink { virtual ~Sink() {} };
struct Reader : Sink, std::istream { Reader() : std::istream(nullptr) {} };
int main() {
  Reader reader;
  Sink *s = &reader;
  return dynamic_cast<std::ostream *>(s)->good(); // want: null-deref-after-cast
}
