#include <map>
#include <memory>

struct Layer {
  virtual ~Layer() = default;
};
struct Bitmap : Layer {
  int opacity = 100;
};
struct Guide : Layer {};

int opacityOf(int id) {
  std::map<int, std::unique_ptr<Layer>> layers;
  layers[1] = std::make_unique<Bitmap>();
  layers[2] = std::make_unique<Guide>();

  auto found = layers.find(id);
  if (found == layers.end())
    return 0;
  auto *bitmap = dynamic_cast<Bitmap *>(found->second.get());
  return bitmap->opacity;  // want: null-deref-after-cast
}
