// A LevelDB database in memory: writes, reads, deletions and scans, with their compactions.
#include <leveldb/db.h>
#include <leveldb/env.h>
#include <leveldb/filter_policy.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "cost/placement.hpp"
#include "cost/workload.hpp"
#include "random.hpp"

// Its header is in one place among the sources, and in another once installed.
namespace leveldb {
Env* NewMemEnv(Env* base_env);
}

namespace cost {
namespace {

/// Leaves compactions to the caller's thread, so that every run does the same work.
class foreground_env : public leveldb::EnvWrapper {
 public:
  using EnvWrapper::EnvWrapper;

  void Schedule(void (*job)(void*), void* argument) override {
    waiting_ = [job, argument] { job(argument); };
  }

  void catch_up() {
    while (waiting_) std::exchange(waiting_, nullptr)();
  }

 private:
  std::function<void()> waiting_;  // A database schedules one job at a time.
};

class key_value_store : public workload {
 public:
  key_value_store() {
    leveldb::Options options;
    options.env = &env_;
    options.filter_policy = filter_.get();
    options.create_if_missing = true;
    options.write_buffer_size = std::size_t{128} * 1024;
    leveldb::DB* opened = nullptr;
    require(leveldb::DB::Open(options, "/store", &opened).ok(), "cannot open the database");
    db_.reset(opened);
  }

  std::uint64_t round() override {
    std::uint64_t digest = 0;
    for (int i = 0; i < 200; ++i) {
      const leveldb::Status written =
          random_.chance(90) ? db_->Put({}, key(), std::string(random_.below(200), 'v'))
                             : db_->Delete({}, key());
      require(written.ok(), "cannot write to the database");
      if (db_->Get({}, key(), &latest_).ok()) digest += latest_.size();
      if (random_.chance(5)) digest += scan();
      env_.catch_up();
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override { return {db_.get(), latest_.data()}; }

 private:
  std::string key() { return "customer/" + std::to_string(10'000'000 + random_.below(10'000)); }

  std::uint64_t scan() {
    const std::unique_ptr<leveldb::Iterator> row(db_->NewIterator({}));
    std::uint64_t bytes = 0;
    row->Seek(key());
    for (int i = 0; i < 20 && row->Valid(); ++i, row->Next()) bytes += row->value().size();
    return bytes;
  }

  bench::random_stream random_{1};
  std::unique_ptr<leveldb::Env> files_{leveldb::NewMemEnv(leveldb::Env::Default())};
  foreground_env env_{files_.get()};
  std::unique_ptr<const leveldb::FilterPolicy> filter_{leveldb::NewBloomFilterPolicy(10)};
  std::unique_ptr<leveldb::DB> db_;
  std::string latest_;
};

}  // namespace

const factory linked_workload = factory_of<key_value_store>();

}  // namespace cost
