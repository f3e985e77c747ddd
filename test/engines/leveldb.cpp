// LevelDB with its default Env, whose one background thread compacts for every database.
#include <leveldb/cache.h>
#include <leveldb/db.h>
#include <leveldb/filter_policy.h>

#include "measure/key_value.hpp"
#include "measure/shards.hpp"

class Store {
 public:
  Store() {
    leveldb::Options options;
    options.create_if_missing = true;
    options.write_buffer_size = 256 << 10;
    options.block_cache = cache_.get();
    options.filter_policy = filter_.get();
    leveldb::DB* opened = nullptr;
    require(leveldb::DB::Open(options, new_folder(), &opened).ok(), "Open");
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

  /// Returns when the background thread has done it.
  void compact() { db_->CompactRange(nullptr, nullptr); }

 private:
  std::unique_ptr<leveldb::Cache> cache_{leveldb::NewLRUCache(2 << 20)};
  std::unique_ptr<const leveldb::FilterPolicy> filter_{leveldb::NewBloomFilterPolicy(10)};
  std::unique_ptr<leveldb::DB> db_;
};

int main() { return !measure<Store>("LevelDB", in_rounds(write_and_read<Store>)); }
