#include <cstdio>
#include <list>

struct Job {
  int priority;
};

int highestPriority() {
  std::list<Job> jobs;
  for (int priority; std::scanf("%d", &priority) == 1;)
    jobs.push_back({priority});
  if (jobs.empty())
    return 0;

  const Job *best = nullptr;
  for (const Job &job : jobs) {
    if (!best || job.priority > best->priority)
      best = &job;
  }
  return best->priority;
}
