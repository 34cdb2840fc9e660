struct Edit { int at; };
struct Editor { Edit **old; int count; void absorb(Edit *e); };
void Editor::absorb(Edit *e) {
  for (int i = 0; i < count; i++) {
    if (e->at == old[i]->at) // warn: use-after-free
      delete e;
  }
}
