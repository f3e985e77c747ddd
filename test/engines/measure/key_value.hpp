// What the tests of LevelDB and RocksDB share.
#pragma once

#include <cstdlib>
#include <string>

#include "shards.hpp"

/// A new folder for a database, inside the one that the test runs in and later removes.
inline std::string new_folder() {
  std::string name = "database-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "mkdtemp");
  return name;
}

/// Writes several memtables' worth. It leaves open tables, a warm cache and a memtable in use.
template <class Store>
digest write_and_read(Store& store, int batch) {
  constexpr int count = 3000, unflushed = 300;
  const auto key = [&](int i) { return std::to_string(scramble(batch * count + i)); };
  for (int i = 0; i < count; ++i) {
    if (i == count - unflushed) store.compact();
    store.put(key(i), text_of(batch * count + i, 300));
  }
  digest result = 0;
  for (int i = 0; i < count; ++i) result += digest_of(store.get(key(i)));
  return result;
}
