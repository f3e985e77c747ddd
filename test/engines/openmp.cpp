// OpenMP loops in the program's own code, whose threads build values before they store them.
#include <map>
#include <vector>

#include "measure/shards.hpp"

constexpr int count = 2000;

class Rows {
 public:
  digest load(int batch) {
    const std::size_t first = rows_.size();
    rows_.resize(first + count);
#pragma omp parallel for
    for (int i = 0; i < count; ++i) {
      std::vector<digest> row(32);
      for (int j = 0; j < 32; ++j) row[j] = scramble((batch * count + i) * 32 + j);
      rows_[first + i] = std::move(row);
    }

    digest result = 0;
    for (const auto& row : rows_) result = scramble(result) + row.back();
    return result;
  }

 private:
  std::vector<std::vector<digest>> rows_;
};

class Dictionary {
 public:
  digest load(int batch) {
#pragma omp parallel
    {
      std::map<int, std::string> mine;
#pragma omp for nowait
      for (int id = batch * count; id < (batch + 1) * count; ++id) mine[id] = text_of(id, 200);
#pragma omp critical
      words_.merge(mine);
    }

    digest result = 0;
    for (const auto& [id, word] : words_) result = scramble(result + id) + digest_of(word);
    return result;
  }

 private:
  std::map<int, std::string> words_;
};

int main() {
  const auto load = in_rounds([](auto& shard, int batch) { return shard.load(batch); });
  bool holds = measure<Rows>("OpenMP, with a named local", load);
  holds &= measure<Dictionary>("OpenMP, with a private map that is merged", load);
  return !holds;
}
