int nextEvent();

struct Draft {
  int words = 0;
};

int compose() {
  Draft *draft = nullptr;
  while (int event = nextEvent()) {
    if (event == 1) {
      draft = new Draft;  // warn: leak
    } else if (draft) {
      ++draft->words;
    }
  }
  int words = draft ? draft->words : 0;
  delete draft;
  return words;
}
