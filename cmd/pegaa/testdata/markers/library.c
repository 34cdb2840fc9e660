// There is no main, so callers may pass anything that they can reach.
void MAYALIAS(void *, void *), NOALIAS(void *, void *);

int shared;
static int hidden;

void merge(int *to, int *from) {
  int local;
  MAYALIAS(to, from);
  MAYALIAS(to, &shared);
  NOALIAS(to, &hidden);
  NOALIAS(from, &local);
}
