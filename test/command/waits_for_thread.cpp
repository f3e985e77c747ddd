// A library whose constructor, which runs under the loader's lock, waits for a thread.

#include <sched.h>

#include <thread>

[[gnu::constructor]] static void wait_for_thread() {
  std::thread([] {
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
  }).join();
}
