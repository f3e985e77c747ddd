// A plain local that a task may fill answers for its owner, on whichever thread runs the task.
// RUN: %run_everywhere
#include <functional>
#include <future>
#include <show.hpp>
#include <string>
#include <thread>
#include <vector>

// Giving it a job allocates nothing.
struct QuietPool {
  void run(std::function<void()> posted) {
    job = std::move(posted);
    has_job = true;
    while (has_job) std::this_thread::yield();
  }

  std::function<void()> job;
  std::atomic<bool> has_job = false;
  std::thread worker{[this] {
    while (!has_job) std::this_thread::yield();
    job();
    has_job = false;
  }};
};

// Its thread was started for no object.
class Pool {
 public:
  void run(std::function<void()> job) {
    posted_.set_value(std::move(job));
    worker_.join();
  }

 private:
  std::promise<std::function<void()>> posted_;
  std::thread worker_{[job = posted_.get_future()]() mutable { job.get()(); }};
};

static void fill(std::string& text) { text.assign(100, 'x'); }
static void fill_on(Pool& pool, std::string& text) { pool.run([&] { fill(text); }); }

static const void* volatile where;
[[gnu::noinline]] static void fill_later_local(Pool& pool) {
  std::string text;
  pool.run([&] { fill(text); });
  where = text.data();
}

struct Shard {
  std::string kept;

  void captured(Pool& pool) {
    std::string local;
    pool.run([&] { fill(local); });
    where = local.data();
  }
  void by_ref(Pool& pool) {
    std::string local;
    pool.run(std::bind(fill, std::ref(local)));
    where = local.data();
  }
  void through_function(Pool& pool) {
    std::string local;
    fill_on(pool, local);
    where = local.data();
  }
  void aliased(Pool& pool) {
    std::string local;
    std::string& alias = local;
    pool.run([&] { fill(alias); });
    where = local.data();
  }
  [[gnu::noinline]] void only_hands_off(QuietPool& pool) {
    std::vector<int> local;
    pool.run([&] { local.resize(100); });
    where = local.data();
  }
  void thrown(Pool& pool) {
    std::string local;
    pool.run([&] { fill(local); });
    throw 1;
  }
};

static void build_for(Shard& shard, Pool& pool) {
  std::string local;
  pool.run([&] { fill(local); });
  shard.kept = std::move(local);
}

int main() {
  Shard& shard = *new numa<Shard, 1>();
  shard.captured(*new Pool);
  show("captured", where);  // CHECK: captured: node 1
  shard.by_ref(*new Pool);
  show("std::ref", where);  // CHECK: std::ref: node 1
  shard.through_function(*new Pool);
  show("function", where);  // CHECK: function: node 1
  shard.aliased(*new Pool);
  show("alias", where);  // CHECK: alias: node 1
  shard.only_hands_off(*new QuietPool);
  show("no other allocation", where);  // CHECK: no other allocation: node 1
  build_for(shard, *new Pool);
  show("keeper", shard.kept.data());  // CHECK: keeper: node 1

  (new Shard)->captured(*new Pool);
  show("ordinary", where);  // CHECK: ordinary: ordinary
  try {
    shard.thrown(*new Pool);
  } catch (int) {
  }
  fill_later_local(*new Pool);
  show("after the loan", where);  // CHECK: after the loan: ordinary
}
