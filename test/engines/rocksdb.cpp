// RocksDB with its default Env, whose pools flush and compact for every database. Those threads
// open the table readers, which hold the indexes and filters, and put blocks into the cache.
#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>

#include <chrono>

#include "measure/key_value.hpp"
#include "measure/shards.hpp"

class Store {
 public:
  Store() {
    rocksdb::BlockBasedTableOptions tables;
    tables.block_cache = rocksdb::NewLRUCache(2 << 20);
    tables.prepopulate_block_cache = decltype(tables)::PrepopulateBlockCache::kFlushOnly;
    tables.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
    rocksdb::Options options;
    options.create_if_missing = true;
    options.write_buffer_size = 256 << 10;
    options.target_file_size_base = 128 << 10;
    options.max_background_jobs = 4;
    options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(tables));
    rocksdb::DB* opened = nullptr;
    require(rocksdb::DB::Open(options, new_folder(), &opened).ok(), "Open");
    db_.reset(opened);
  }

  void put(const std::string& key, const std::string& value) {
    require(db_->Put({}, key, value).ok(), "Put");
  }

  std::string get(const std::string& key) const {
    std::string value;
    require(db_->Get({}, key, &value).ok(), "Get");
    return value;
  }

  /// Flushes, and waits for the compactions that RocksDB then chooses to run.
  void compact() {
    require(db_->Flush({}).ok(), "Flush");
    while (property("rocksdb.compaction-pending") + property("rocksdb.num-running-compactions")) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  bool has_compacted() const {
    std::string files;
    return db_->GetProperty("rocksdb.num-files-at-level1", &files) && files != "0";
  }

 private:
  std::uint64_t property(const char* name) const {
    std::uint64_t value = 0;
    require(db_->GetIntProperty(name, &value), name);
    return value;
  }

  std::unique_ptr<rocksdb::DB> db_;
};

int main() {
  return !measure<Store>("RocksDB", [](shard_set<Store>& stores) {
    const digests results = in_rounds(write_and_read<Store>)(stores);
    for (const auto& store : stores) require(store->has_compacted(), "a background compaction");
    return results;
  });
}
