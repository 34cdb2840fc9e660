#include <memory>

struct Cipher {
  int rounds = 1;
};
struct BlockCipher : Cipher {
  BlockCipher() { rounds = 14; }
  unsigned char key[32] = {};
};

int roundsFor(int keyBits) {
  std::unique_ptr<Cipher> cipher;
  if (keyBits != 256)
    return 0;
  cipher = std::make_unique<BlockCipher>();
  int rounds = cipher->rounds;
  cipher.reset();  // want: non-virtual-delete
  return rounds;
}
