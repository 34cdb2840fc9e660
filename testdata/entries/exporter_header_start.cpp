#include <cstdio>
#include <memory>

class Exporter {
public:
  explicit Exporter(int rows) {
    if (rows > 0)
      begin();
  }
  virtual ~Exporter() = default;
  virtual const char *header() const { return ""; }

private:
  void begin() { std::puts(header()); }
};

struct CsvExporter : Exporter {
  using Exporter::Exporter;
  const char *header() const override { return "name,size"; }
};

void exportRows(int rows) {
  auto exporter = std::make_unique<CsvExporter>(rows);
  std::puts(exporter->header());
}
