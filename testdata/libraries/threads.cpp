// A thread runs where it starts, and where it is waited for.
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

static void *failing(void *code) {
  if (*static_cast<int *>(code) == 3)
    throw 3;  // want: uncaught-exception
  return nullptr;
}
void leavesAThread(int code) {
  pthread_t id;
  try {
    pthread_create(&id, nullptr, failing, &code);
    pthread_join(id, nullptr);
  } catch (...) {
  }
}

int freedByTheThread() {
  int *n = new int(1);
  std::thread([n] { delete n; }).join();
  return *n;  // want: use-after-free
}

void freedBeforeTheJoin() {
  int *n = new int(1);
  std::thread worker([n] {
    ++*n;  // want: use-after-free
  });
  delete n;
  worker.join();
}

int setByTheThread() {
  int one = 1, *n = nullptr;
  std::thread([&] { n = &one; }).join();
  return *n;
}

int setUnderALock() {
  int one = 1, seen = 0, *n = nullptr;
  std::mutex guard;
  guard.lock();
  std::thread worker([&] {
    std::lock_guard<std::mutex> lock(guard);
    seen = *n;
  });
  n = &one;
  guard.unlock();
  worker.join();
  return seen;
}

int setBeforeAFlag() {
  int one = 1, seen = 0, *n = nullptr;
  std::atomic<bool> ready{false};
  std::thread worker([&] {
    while (!ready) {
    }
    seen = *n;
  });
  n = &one;
  ready = true;
  worker.join();
  return seen;
}

void freedOnceItIsDone() {
  int *n = new int(1);
  bool done = false;
  std::mutex guard;
  std::condition_variable changed;
  std::thread worker([&, n] {
    ++*n;
    std::lock_guard<std::mutex> lock(guard);
    done = true;
    changed.notify_one();
  });
  {
    std::unique_lock<std::mutex> lock(guard);
    changed.wait(lock, [&] { return done; });
  }
  delete n;
  worker.join();
}

static thread_local int *mine;
int eachHasItsOwn() {
  int one = 1;
  mine = &one;
  std::thread([] { mine = nullptr; }).join();
  return *mine;
}
