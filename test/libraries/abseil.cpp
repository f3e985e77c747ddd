// Abseil: open-addressing tables, B-trees and inlined vectors, partly prebuilt.
#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <memory>
#include <string>

#include "../support/expect.hpp"

struct Index {
  absl::flat_hash_map<int, std::string> names;
  absl::btree_map<int, absl::InlinedVector<int, 2>> groups;

  void add(int id) {
    names[id] = std::string(40, 'n');
    groups[id % 50].push_back(id);
  }
};

int main() {
  const auto index = std::make_unique<numa<Index, 2>>();
  for (int id = 0; id < 500; ++id) index->add(id);
  index->names.emplace(500, std::string(40, 'o'));

  expect(index->names.size() == 501 && index->groups.size() == 50, "sizes");
  for (const auto& [id, name] : index->names) {
    expect_on(&id, 2, "hash table slot");
    expect_on(name.data(), 2, "string in a slot");
  }
  for (const auto& [key, ids] : index->groups) {
    expect_on(&key, 2, "B-tree node");
    expect_on(ids.data(), 2, "spilled inlined vector");
  }

  Index plain;
  plain.add(1);
  expect_ordinary(&*plain.names.begin(), "a plain table");
  return finish();
}
