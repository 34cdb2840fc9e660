#include <memory>
struct Job { virtual int id(); virtual ~Job(); };
struct Slot { std::unique_ptr<Job> held; int put(std::unique_ptr<Job> job); };
int Slot::put(std::unique_ptr<Job> job) {
  held = std::move(job);
  return job->id(); // known miss: null-deref
}
