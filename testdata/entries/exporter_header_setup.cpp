#include <cstdio>
#include <memory>

class Exporter {
public:
  explicit Exporter(int rows) {
    if (rows > 0)
      begin();
  }
  virtual ~Exporter() = default;
  virtual const char *header() const = 0;

private:
  void begin() { std::puts(header()); }  // want: pure-virtual-call
};

struct CsvExporter : Exporter {
  using Exporter::Exporter;
  const char *header() const override { return "name,size"; }
};

void exportRows(int rows) {
  auto exporter = std::make_unique<CsvExporter>(rows);
  std::puts(exporter->header());
}
