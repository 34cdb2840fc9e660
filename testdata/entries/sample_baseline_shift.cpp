#include <cstdio>
#include <vector>

long drift() {
  std::vector<int> samples;
  samples.push_back(20);
  const int baseline = samples.front();

  long total = 0;
  for (int sample; std::scanf("%d", &sample) == 1;) {
    samples.push_back(sample);
    total += sample - baseline;
  }
  return total / static_cast<long>(samples.size());
}
