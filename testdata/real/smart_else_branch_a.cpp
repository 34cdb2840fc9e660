#include <memory>
struct Job { void run(); void cancel(); };
void dispatch(std::unique_ptr<Job> job) {
  if (job)
    job->run();
  else
    job->cancel(); // warn: null-deref
}
