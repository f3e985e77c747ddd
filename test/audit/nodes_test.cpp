// Which node each block is held to, and what the report then says.

#include <catch2/catch.hpp>
#include <map>
#include <sstream>
#include <vector>

#include "placed.hpp"

using std::string;

struct Entry {
  string value;
};

struct Shard {
  std::map<int, Entry> index;
  void put(int key) { index[key].value = long_text(); }
  [[nodiscard]] bool check() { return static_cast<bool>(numatype::audit(*this)); }
};

TEST_CASE("a placed object is in place, however it is reached") {
  const auto shard = std::make_unique<numa<Shard, 2>>();
  shard->put(1);
  const string expected = "Shard on node 2: 100% of 3 blocks in place";
  CHECK(audited(*shard) == expected);
  CHECK(audited(shard.get()) == expected);
  CHECK(audited(static_cast<Shard&>(*shard)) == expected);
  CHECK(shard->check());

  std::ostringstream out;
  out << numatype::audit(*shard);
  CHECK(out.str() == expected);
}

TEST_CASE("a local's own bytes are not held against it") {
  numa<Shard, 3> shard;
  CHECK(audited(shard) == "Shard on node 3: no blocks");
  CHECK(numatype::audit(shard));
  shard.put(1);
  CHECK(audited(static_cast<Shard&>(shard)) == "Shard on node 3: 100% of 2 blocks in place");
}

TEST_CASE("blocks of the ordinary heap and of other logical nodes are misplaced") {
  std::vector strays(2, long_text());
  const auto far = numatype::make_on<string>(2, 100, 'x');
  const auto shard = placed<Shard>([&](Shard& it) {
    for (int key = 0; key < 100; ++key) it.put(key);
    it.index[1].value.swap(strays[0]);
    it.index[2].value.swap(strays[1]);
    it.index[3].value.swap(*far);
  });
  CHECK(audited(*shard) ==
        "Shard on node 1: 98.5% of 201 blocks in place\n"
        " index[*].second.value 2 blocks (ordinary heap)\n"
        " index[*].second.value 1 block (placed for logical node 2)");

  const numatype::audit_report report = numatype::audit(*shard);
  CHECK(!report);
  CHECK(report.blocks() == 201);
  CHECK(report.misplaced_blocks() == 3);
}

TEST_CASE("an object that is not placed does not pass") {
  const auto shard = std::make_unique<Shard>();
  shard->put(1);
  CHECK(!numatype::audit(*shard));
  CHECK(audited(*shard) == "Shard is not placed: 2 blocks on the ordinary heap");
  CHECK(!numatype::audit(static_cast<Shard*>(nullptr)));
}

struct Mixed {
  numa<Shard, 2> first;
  string own = long_text();
  std::unique_ptr<numa<string, 3>> pointed = std::make_unique<numa<string, 3>>(100, 'x');
  std::map<int, numa<string, 3>> mapped;
  std::vector<int, NumaAllocator<int, 4>> allocated{1, 2, 3};
  numa<string*, 3> placed_pointer;
};

TEST_CASE("members that name a node are held to that one") {
  const auto outside = std::make_unique<string>();
  const auto mixed = placed<Mixed>([&](Mixed& it) {
    it.first.put(1);
    it.mapped[1].assign(100, 'x');
    it.placed_pointer = outside.get();
  });
  CHECK(audited(*mixed) == "Mixed on node 1: 100% of 9 blocks in place");

  mixed->first.index[1].value.swap(mixed->own);
  CHECK(audited(*mixed) ==
        "Mixed on node 1: 77.7% of 9 blocks in place\n"
        " first.index[*].second.value 1 block (placed for logical node 1), owner on node 2\n"
        " own 1 block (placed for logical node 2)");
}

struct Replica : numa<Shard, 2> {
  string name = long_text();
};

struct Replicas {
  Replica embedded;
  std::unique_ptr<Replica> pointed = std::make_unique<Replica>();
};

TEST_CASE("so are the members of a base that names a node") {
  const auto replicas = placed<Replicas>([](Replicas& it) {
    it.embedded.put(1);
    it.pointed->put(1);
  });
  CHECK(audited(*replicas) == "Replicas on node 1: 100% of 8 blocks in place");
}

struct Store {
  std::vector<std::unique_ptr<Shard>> shards;
};

TEST_CASE("an ordinary object is judged by its placed parts") {
  Store store;
  for (int k = 0; k < 3; ++k) store.shards.emplace_back(numatype::make_on<Shard>(k))->put(1);
  CHECK(audited(store) == "Store's placed parts: 100% of 9 blocks in place");
  CHECK(numatype::audit(store));
}

TEST_CASE("interleaved memory may be on any node") {
  numa<std::vector<char>, numatype::interleaved> bytes(1 << 20, 'x');
  CHECK_THAT(audited(bytes), Catch::EndsWith("> interleaved: 100% of 1 block in place"));
}

struct Service : Shard {
  virtual ~Service() = default;
};

TEST_CASE("numa<T,k> does not count as a class derived from T") {
  const std::unique_ptr<Service> service = std::make_unique<numa<Service, 2>>();
  CHECK(audited(*service) == "Service on node 2: 100% of 1 block in place");
}
