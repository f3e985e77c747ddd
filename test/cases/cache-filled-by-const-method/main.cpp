// Const methods fill mutable caches, which the object owns like any other member.
#include <memory>
#include <utility>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Summary {
  std::vector<int> squares;
};

class Column {
 public:
  const std::vector<int>& reversed() const {
    if (reversed_.empty()) reversed_.assign(rows_.rbegin(), rows_.rend());
    return reversed_;
  }

  const Summary& summary() const {
    if (!summary_) {
      auto fresh = std::make_unique<Summary>();
      for (int row : rows_) fresh->squares.push_back(row * row);
      summary_ = std::move(fresh);
    }
    return *summary_;
  }

  // The copy is the caller's.
  std::vector<int> snapshot() const { return rows_; }

 private:
  std::vector<int> rows_ = {1, 2, 3, 4};
  mutable std::vector<int> reversed_;
  mutable std::unique_ptr<Summary> summary_;
};

int main() {
  const Column* column = new numa<Column, 2>();
  expect(column->reversed().front() == 4, "reversed");
  expect(column->summary().squares.back() == 16, "summary");
  expect_on(column->reversed().data(), 2, "cache filled in place");
  expect_on(&column->summary(), 2, "cache built and then installed");
  expect_on(column->summary().squares.data(), 2, "installed cache's buffer");
  const std::vector<int> snapshot = column->snapshot();
  expect_on(snapshot.data(), 0, "snapshot");
  return finish();
}
