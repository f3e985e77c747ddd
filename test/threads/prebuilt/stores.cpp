#include "stores.hpp"

#include <cstdlib>
#include <cstring>
#include <functional>
#include <future>
#include <string>
#include <utility>

namespace {

void* new_table() { return std::memset(std::malloc(4096), 1, 4096); }

class pool {
 public:
  void submit(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(is_started_, true)) std::thread([this] { serve(); }).detach();
    job_ = std::move(job);
    has_job_.notify_one();
  }

 private:
  [[noreturn]] void serve() {
    for (;;) {
      std::unique_lock lock(mutex_);
      has_job_.wait(lock, [&] { return job_ != nullptr; });
      const auto job = std::exchange(job_, nullptr);
      lock.unlock();
      job();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_job_;
  std::function<void()> job_;
  bool is_started_ = false;
};

pool& shared_pool = *new pool;
std::mutex log_mutex;

[[gnu::noinline]] void write_log() { const std::lock_guard lock(log_mutex); }

}  // namespace

void pooled_store::compact() {
  std::unique_lock waiting(mutex);
  table = nullptr;
  shared_pool.submit([this] {
    std::unique_lock lock(mutex);
    lock.unlock();
    write_log();
    void* const built = new_table();
    lock.lock();
    table = built;
    is_compacted.notify_one();
  });
  is_compacted.wait(waiting, [&] { return table != nullptr; });
}

void* run_housekeeping() {
  const auto result = std::make_shared<std::promise<void*>>();
  shared_pool.submit([result] { result->set_value(new_table()); });
  return result->get_future().get();
}

void threaded_store::compact() {
  worker = std::thread([this] { table = new_table(); });
  worker.join();
}

void cached_store::look_up() {
  static const std::string words(1000, 'w');
  cache = words.data();
}
