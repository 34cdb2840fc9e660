// A reader of nested chunks. The file chooses the class of each child of a playlist.
#include <memory>
#include <vector>

struct Cursor {
  const unsigned char *at, *end;
  int next() { return at < end ? *at++ : 0; }
};

class Chunk {
public:
  virtual ~Chunk() = default;
  static std::shared_ptr<Chunk> decode(Cursor &in);
  int code() const { return code_; }
  const std::vector<std::shared_ptr<Chunk>> &parts() const { return parts_; }
  template <class T> std::shared_ptr<T> firstPart() const {
    for (auto &part : parts_)
      if (auto found = std::dynamic_pointer_cast<T>(part)) return found;
    return nullptr;
  }

protected:
  virtual void fill(Cursor &in) { in.next(); }
  void fillParts(Cursor &in) {
    for (int left = in.next(); left > 0; left--) parts_.push_back(decode(in));
  }

private:
  int code_ = 0;
  std::vector<std::shared_ptr<Chunk>> parts_;
};

class Header : public Chunk {
  void fill(Cursor &in) override { fillParts(in); }
};
class Playlist : public Chunk {
  void fill(Cursor &in) override { fillParts(in); }
};
class Song : public Chunk {
  void fill(Cursor &in) override { seconds_ = in.next(); }
  int seconds_ = 0;

public:
  int seconds() const { return seconds_; }
};
class Ignored : public Chunk {};

std::shared_ptr<Chunk> Chunk::decode(Cursor &in) {
  std::shared_ptr<Chunk> chunk;
  int code = in.next();
  switch (code) {
  case 'h': chunk = std::make_shared<Header>(); break;
  case 'p': chunk = std::make_shared<Playlist>(); break;
  case 's': chunk = std::make_shared<Song>(); break;
  default: chunk = std::make_shared<Ignored>();
  }
  chunk->code_ = code;
  chunk->fill(in);
  return chunk;
}

class Album {
public:
  bool load(Cursor &in);
  std::shared_ptr<Playlist> playlist() const { return playlist_; }

private:
  std::shared_ptr<Playlist> playlist_;
};

bool Album::load(Cursor &in) {
  playlist_ = Chunk::decode(in)->firstPart<Playlist>();
  return playlist_ != nullptr;
}

struct album_handle {
  std::shared_ptr<Album> album;
};

int album_seconds(const album_handle *handle, int only) {
  std::shared_ptr<Playlist> list = handle->album->playlist();
  if (!list) return 0;
  std::vector<std::shared_ptr<Chunk>> parts = list->parts();
  int total = 0;
  for (auto &part : parts) {
    if (only != 0 && part->code() != only) continue;
    auto song = std::dynamic_pointer_cast<Song>(part);
    total += song->seconds(); // warn: null-deref-after-cast
  }
  return total;
}
