#include "harness/team.hpp"

#include <cerrno>
#include <cstddef>
#include <memory>
#include <numatype.hpp>
#include <system_error>

namespace bench {

team::team(const settings& config)
    : config_(config), meeting_(static_cast<std::ptrdiff_t>(config.threads + 1)) {
  for (std::uint64_t index = 0; index < config.threads; ++index) {
    // The complement keeps these streams apart from those that generate the data.
    workers_.push_back({index, config.home_of(index), random_stream(config.seed, ~index)});
  }
  threads_.reserve(config.threads);
  try {
    for (worker& self : workers_) {
      const auto body = [this, &self] { serve(self); };
      threads_.push_back(config.thread_config == "regular"
                             ? std::thread(body)
                             : numatype::start_thread(self.node, body));
    }
  } catch (...) {
    dismiss();
    throw;
  }
}

team::~team() { dismiss(); }

void team::dismiss() {
  task_ = nullptr;
  // This also stands in for any threads that could not be started.
  (void)meeting_.arrive(static_cast<std::ptrdiff_t>(workers_.size() - threads_.size() + 1));
  for (std::thread& thread : threads_) thread.join();
}

void team::serve(worker& self) {
  for (meeting_.arrive_and_wait(); task_ != nullptr; meeting_.arrive_and_wait()) {
    try {
      (*task_)(self);
    } catch (...) {
      self.failure = std::current_exception();
    }
    meeting_.arrive_and_wait();
  }
}

void team::each(const std::function<void(worker&)>& task) {
  task_ = &task;
  meeting_.arrive_and_wait();  // they start
  meeting_.arrive_and_wait();  // they have finished
  for (const worker& each : workers_) {
    if (each.failure) std::rethrow_exception(each.failure);
  }
}

void team::each_part(std::uint64_t count, const std::function<void(worker&, std::uint64_t)>& task) {
  each([&](worker& self) {
    for (std::uint64_t part = 0; part < count; ++part) {
      if (config_.keeper_of(part) == self.index) task(self, part);
    }
  });
}

void team::move_to_next_nodes() {
  // Only the CPUs change. join_node would also place what the thread allocates.
  each([&](worker& self) {
    const std::unique_ptr<bitmask, void (*)(bitmask*)> cpus(numa_allocate_cpumask(),
                                                            numa_bitmask_free);
    const auto read_cpus = [&] { numa_sched_getaffinity(0, cpus.get()); };
    numatype::start_thread(config_.home_of(self.node + 1), read_cpus).join();
    if (numa_sched_setaffinity(0, cpus.get()) < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot move a thread");
    }
  });
}

std::vector<std::uint64_t> team::operations() const {
  std::vector<std::uint64_t> by_node(config_.nodes);
  for (const worker& each : workers_) by_node[each.node] += each.operations;
  return by_node;
}

}  // namespace bench
