#include <cstdio>
#include <thread>

struct UploadError {};
struct QuotaError {};

static void upload(int megabytes) {
  if (megabytes < 0)
    throw UploadError{};
  if (megabytes > 10)
    throw QuotaError{};  // want: uncaught-exception
  std::printf("%d MB sent\n", megabytes);
}

void uploadInBackground(int megabytes) {
  std::thread worker([megabytes] {
    try {
      upload(megabytes);
    } catch (const UploadError &) {
      std::puts("upload failed");
    }
  });
  worker.join();
}
