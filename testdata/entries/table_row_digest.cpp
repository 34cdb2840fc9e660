#include <stdexcept>

static void fill(int *row, int seed) {
  if (seed < 0)
    throw std::domain_error("negative seed");
  for (int i = 0; i < 4; ++i)
    row[i] = seed % (i + 2);
}

int digestRow(int seed) {
  int *row = new int[4];
  try {
    fill(row, seed);
  } catch (const std::domain_error &) {
    delete[] row;
    return -1;
  }
  int digest = row[0] ^ row[3];
  delete[] row;
  return digest;
}
