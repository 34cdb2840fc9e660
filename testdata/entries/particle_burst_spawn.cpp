#include <vector>

int nextEvent();

struct Particle {
  virtual int weight() const { return 1; }
};
struct Spark : Particle {
  double heat = 900;
  int weight() const override { return 2; }
};

int burst() {
  std::vector<Particle *> particles;
  while (int event = nextEvent())
    particles.push_back(event == 3 ? new Spark : new Particle);

  int total = 0;
  for (Particle *particle : particles) {
    total += particle->weight();
    delete particle;  // warn: non-virtual-delete
  }
  return total;
}
