struct Node { int kind; int value; };
static Node *asLeaf(Node *n) { return n->kind == 1 ? n : nullptr; }
int other(Node *n) { Node *l = asLeaf(n); return l ? l->value : 0; }
int more(Node *n) { if (Node *l = asLeaf(n)) return l->value; return 0; }
int leafValue(Node *n) {
  return asLeaf(n)->value; // warn: null-deref
}
