// Three translation units: this one places the shards, one holds their methods, and one holds the
// workers, which only ever see a Shard*.
#include "../../support/check.hpp"
#include "numathreads.hpp"
#include "numatype.hpp"
#include "shard.hpp"

static void check_shard(const Shard& shard, int node) {
  expect(shard.entries.size() == 100 && shard.index.size() == 100, "size");
  for (const auto& slot : shard.index) {
    const Entry& entry = *slot.second;
    expect(entry.key == slot.first && entry.value == std::string(60, 'v'), "entry");
    expect_on(&slot, node, "index node");
    expect_on(&entry, node, "list node");
    expect_on(entry.key.data(), node, "key");
    expect_on(entry.value.data(), node, "value");
  }
}

int main() {
  numa<Shard, 1>* first = new numa<Shard, 1>(100);
  numa<Shard, 2>* second = new numa<Shard, 2>(100);
  thread_numa<2> near(work, 0, 300, first, second);
  thread_numa<3> far(work, 1, 300, first, second);
  near.join();
  far.join();
  check_shard(*first, 1);
  check_shard(*second, 2);
  delete first;
  delete second;
  return finish();
}
