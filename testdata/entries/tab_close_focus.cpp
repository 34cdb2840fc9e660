#include <map>
#include <memory>

int nextEvent();

struct Tab {
  int scroll = 0;
};

int scrollTabs() {
  std::map<int, std::unique_ptr<Tab>> tabs;
  Tab *active = nullptr;
  int position = 0;
  while (int event = nextEvent()) {
    if (event == 1) {
      tabs[1] = std::make_unique<Tab>();
      active = tabs[1].get();
    } else if (event == 2) {
      tabs.erase(1);
    } else if (active) {
      position = ++active->scroll;  // warn: use-after-free
    }
  }
  return position;
}
