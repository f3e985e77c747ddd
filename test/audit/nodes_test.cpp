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
  CHECK(out.str() == numatype::audit(*shard).text());
  CHECK(out.str().starts_with(expected + ", 100% of "));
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
  CHECK(report.misplaced_bytes() == 3 * (strays[0].capacity() + 1));
  CHECK(report.complete());
}

struct Samples {
  std::vector<char> buffer;
  float* raw = nullptr;
  float* cursor = nullptr;
  void* context = nullptr;
  Entry** slots = nullptr;
};

TEST_CASE("bytes count capacity, and the whole block behind a raw pointer") {
  constexpr std::size_t size = 1 << 20;
  std::vector<char> reserved;
  reserved.reserve(size);
  const auto samples = placed<Samples>([&](Samples& it) { it.buffer.swap(reserved); });
  CHECK_THAT(numatype::audit(*samples).text(),
             Catch::StartsWith("Samples on node 1: 50.0% of 2 blocks in place, 0.0% of 1,048,632 "
                               "bytes\n  buffer   1,048,576 bytes in 1 block"));
  samples->buffer = std::vector<char>();

  for (const int node : {numatype::ordinary, 1, 2})
    for (const std::size_t bytes : {std::size_t{1000}, std::size_t{20'000}, size, 64 * size}) {
      const auto block = numatype::make_on<std::vector<float>>(node, bytes / sizeof(float));
      samples->raw = block->data();
      samples->cursor = block->data() + 100;
      const numatype::audit_report report = numatype::audit(*samples);
      CAPTURE(node, bytes, report.text());
      CHECK(report.complete());
      CHECK(report.bytes() >= sizeof(Samples) + bytes);
      CHECK(report.bytes() <= sizeof(Samples) + bytes + bytes / 4);
      CHECK(report.misplaced_bytes() == (node == 1 ? 0 : report.bytes() - sizeof(Samples)));
    }
}

TEST_CASE("a block of unknown contents is counted, and leaves no percentage") {
  std::vector<char> stray(64 << 20);
  const auto samples = placed<Samples>([&](Samples& it) {
    it.context = stray.data();
    it.slots = new Entry*[100]();
  });
  CHECK(audited(*samples) ==
        "Samples on node 1: incomplete, 2 members not followed; 1 block misplaced among 3 blocks\n"
        " context 1 block (ordinary heap)\n"
        " context not followed (void*)\n"
        " slots not followed (the rest of a larger block)");
  CHECK(numatype::audit(*samples).misplaced_bytes() >= stray.size());
  delete[] samples->slots;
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
