struct Packet {
  virtual ~Packet() = default;
  int length = 8;
};
struct Jumbo : Packet {
  Jumbo() { length = 64; }
  char payload[56] = {};
};

static Packet *makePacket(int kind) {
  if (kind == 9)
    return new Jumbo;
  return new Packet;
}

int packetLength(int kind) {
  Packet *packet = makePacket(kind);
  int length = packet->length;
  delete packet;
  return length;
}
