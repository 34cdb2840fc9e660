// flags: -std=c++23 -stdlib=libstdc++
#include <expected>
#include <string>

struct Padded {
  explicit Padded(long n) : wide(n) {}
  long wide;
  char narrow = 0;
};

static std::expected<int, std::string> parse(int n) {
  if (n < 0)
    return std::unexpected("negative");
  return n;
}

static std::expected<Padded, int> pad(int n) {
  if (n < 0)
    return std::unexpected(1);
  return Padded(n);
}

int untested(int n) { return *parse(n); } // want: empty-access

long untestedMember(int n) { return pad(n)->wide; } // want: empty-access

// The rest is correct.

int tested(int n) {
  auto parsed = parse(n);
  return parsed ? *parsed : 0;
}

long testedMember(int n) {
  auto padded = pad(n);
  if (!padded)
    return padded.error();
  return padded->wide + *parse(3);
}
