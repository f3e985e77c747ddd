// The program of docs/profiling.md: two workers, each searching a catalogue that main has loaded.
//
//   catalogue plain|placed|fixed
#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr int item_count = 100'000;
constexpr int shard_count = 2;

struct catalogue {
  std::map<int, int> stock;
  std::vector<std::string> descriptions;

  void load_stock() {
    for (int item = 0; item < item_count; ++item) stock[item] = item % 7;
  }
};

std::vector<std::string> read_descriptions() {
  std::vector<std::string> all(item_count);
  for (std::string& text : all) text.assign(200, 'd');
  return all;
}

long search(const catalogue& shard, const std::vector<float>& prices) {
  long total = 0;
  unsigned random = 1;
  for (int query = 0; query < 2'000'000; ++query) {
    random = random * 1664525 + 1013904223;
    const int item = static_cast<int>((random >> 8) % item_count);
    total += shard.stock.at(item) + shard.descriptions[item].back();
    total += static_cast<long>(prices[(random >> 4) % prices.size()]);
  }
  return total;
}

}  // namespace

int main(int count, char** arguments) {
  const std::string_view version = count == 2 ? arguments[1] : "";
  if (version != "plain" && version != "placed" && version != "fixed") {
    std::fputs("usage: catalogue plain|placed|fixed\n", stderr);
    return 2;
  }
  const std::vector<float> prices(4'000'000, 1);
  std::array<std::vector<std::string>, shard_count> inbox;
  for (auto& delivery : inbox) delivery = read_descriptions();

  std::array<std::unique_ptr<catalogue>, shard_count> shards;
  for (int k = 0; k < shard_count; ++k) {
    shards[k] = numatype::make_on<catalogue>(version == "plain" ? numatype::ordinary : k);
    shards[k]->load_stock();
    if (version == "fixed") {
      shards[k]->descriptions = inbox[k];
    } else {
      shards[k]->descriptions.swap(inbox[k]);
    }
  }

  std::array<long, shard_count> totals{};
  std::array<std::thread, shard_count> workers;
  for (int k = 0; k < shard_count; ++k) {
    workers[k] = numatype::start_thread(k, [&, k] { totals[k] = search(*shards[k], prices); });
  }
  for (std::thread& worker : workers) worker.join();
  std::printf("%ld\n", totals[0] + totals[1]);
}
