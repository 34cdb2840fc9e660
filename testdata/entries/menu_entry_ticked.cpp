#include <list>
#include <memory>

struct Entry {
  virtual ~Entry() = default;
  virtual bool isToggle() const { return false; }
};
struct Toggle : Entry {
  bool isToggle() const override { return true; }
  int checked = 1;
};
struct Separator : Entry {
  int height = 2;
};

int countChecked(int toggles) {
  std::list<std::unique_ptr<Entry>> menu;
  for (int i = 0; i < toggles; ++i) {
    if (i == 2)
      menu.push_back(std::make_unique<Separator>());
    menu.push_back(std::make_unique<Toggle>());
  }
  int count = 0;
  for (const auto &entry : menu) {
    if (!entry->isToggle())
      continue;
    count += static_cast<Toggle *>(entry.get())->checked;
  }
  return count;
}
