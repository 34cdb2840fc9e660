// A library. Each comment lists all that the call or the cast on its line may do.
#include <memory>
#include <vector>

namespace zoo {
struct Animal {
  virtual ~Animal();
  virtual int legs() = 0;
  virtual int noise();
};
Animal::~Animal() {}
int Animal::noise() { return noise(); } // calls: unknown code, zoo::Animal::noise(), zoo::Dog::noise()

struct Dog : Animal {
  Dog();
  int legs() override;
  int noise() override;
};
Dog::Dog() { legs(); } // calls: zoo::Dog::legs()
int Dog::legs() { return 4; }
int Dog::noise() { return 1; }

struct Named {
  virtual const char *name();
};
const char *Named::name() { return ""; }

struct Puppy : Named, Dog {
  int legs() override;
};
int Puppy::legs() { return 3; }

struct Bird : Animal {
  int legs() override;
};
int Bird::legs() { return 2; }
} // namespace zoo
using namespace zoo;

// Its slots look just like those of an Animal.
struct Table {
  virtual ~Table();
  virtual int legs();
};
Table::~Table() {}
int Table::legs() { return 4; }

int any(Animal *a) { return a->legs(); } // calls: unknown code, zoo::Bird::legs(), zoo::Dog::legs(), zoo::Puppy::legs()
int dog(Dog &d) { return d.legs(); }     // calls: unknown code, zoo::Dog::legs(), zoo::Puppy::legs()
int base(Puppy *p) { return p->noise(); } // calls: unknown code, zoo::Dog::noise()
int smart(std::unique_ptr<Bird> &b) { return b->legs(); }  // calls: unknown code, zoo::Bird::legs()
int element(std::vector<Table *> &t) { return t[0]->legs(); } // calls: Table::legs(), unknown code

struct Home {
  Table table;
  Dog guard, pack[3];
  Bird *visitor;
};
extern Dog stray;

int pointer(Home *h) { return h->visitor->legs(); } // calls: unknown code, zoo::Bird::legs()
int first(Home *h) { Table *t = &h->table; return t->legs(); } // calls: Table::legs()
int member(Home *h) { Animal *a = &h->guard; return a->legs(); } // calls: zoo::Dog::legs()
int array(Home *h, int i) { Animal *a = &h->pack[i]; return a->legs(); } // calls: zoo::Dog::legs()
int global() { Animal *a = &stray; return a->legs(); } // calls: zoo::Dog::legs()
int local() { Bird b; Animal *a = &b; return a->legs(); } // calls: zoo::Bird::legs()
int value(Dog d) { Animal *a = &d; return a->legs(); } // calls: zoo::Dog::legs()

bool open(Animal *a) { return dynamic_cast<Dog *>(a); } // calls: fails, may fail, succeeds

struct Shared {
  virtual int count();
  long n;
};
struct User : virtual Shared {
  virtual int own();
};
int Shared::count() { return 0; }
int User::own() { return 1; }

int virtualBase(User *u) { return u->count(); } // calls: Shared::count(), unknown code

namespace {
struct Key {
  virtual int code() = 0;
};
struct Up : Key {
  int code() override { return 1; }
};
struct Down : Key {
  int code() override { return 2; }
};
} // namespace

void *makeKey(bool up) { return up ? static_cast<Key *>(new Up) : new Down; }
int closed(void *handle) { Key *k = static_cast<Key *>(handle); return k->code(); } // calls: Down::code(), Up::code()
bool closedCast(void *handle) { return dynamic_cast<Up *>(static_cast<Key *>(handle)); } // calls: fails, succeeds
