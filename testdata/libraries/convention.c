// Nearly all that a file exports takes null for one parameter.
struct doc { int kind, size; struct doc *parent; };

int is_kind_0(const struct doc *doc) { return doc && doc->kind == 0; }
int is_kind_1(const struct doc *doc) { return doc && doc->kind == 1; }
int is_kind_2(const struct doc *doc) { return doc && doc->kind == 2; }
int is_kind_3(const struct doc *doc) { return doc && doc->kind == 3; }
int is_kind_4(const struct doc *doc) { return doc && doc->kind == 4; }
int is_kind_5(const struct doc *doc) { return doc && doc->kind == 5; }
int is_kind_6(const struct doc *doc) { return doc && doc->kind == 6; }
int is_kind_7(const struct doc *doc) { return doc && doc->kind == 7; }
int is_kind_8(const struct doc *doc) { return doc && doc->kind == 8; }
int is_kind_9(const struct doc *doc) { return doc && doc->kind == 9; }
int is_kind_10(const struct doc *doc) { return doc && doc->kind == 10; }
int is_kind_11(const struct doc *doc) { return doc && doc->kind == 11; }
int is_kind_12(const struct doc *doc) { return doc && doc->kind == 12; }
int is_kind_13(const struct doc *doc) { return doc && doc->kind == 13; }
int is_kind_14(const struct doc *doc) { return doc && doc->kind == 14; }
int is_kind_15(const struct doc *doc) { return doc && doc->kind == 15; }

int size_of(const struct doc *doc) { return doc->size; } // warn: null-deref

// Its own helpers need not.
static int doubled(const struct doc *doc) { return 2 * doc->size; }
int twice(const struct doc *doc) { return doc ? doubled(doc) : 0; }
