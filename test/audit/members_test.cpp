// The user's own classes: their members, bases and raw pointers.

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <map>
#include <vector>

#include "hidden_parts.hpp"
#include "placed.hpp"

using std::string;

struct Base {
  string inherited;
};
struct Shared {
  string once;
};
struct Left : virtual Shared {};
struct Right : virtual Shared {};

class Everything : Base, Left, Right {
 public:
  void take(std::vector<string>& strays) {
    for (string* member : {&inherited, &once, &secret_, &outer_.inner.text}) {
      *member = std::move(strays.back());
      strays.pop_back();
    }
  }

 private:
  string secret_;
  [[maybe_unused]] mutable unsigned flag_ : 1 = 0;
  struct {
    struct {
      string text;
    } inner;
  } outer_;
};

TEST_CASE("private, inherited and nested members are named") {
  std::vector strays(4, long_text());
  CHECK(audited(*placed<Everything>([&](Everything& it) { it.take(strays); })) ==
        "Everything on node 1: 20.0% of 5 blocks in place\n"
        " inherited 1 block (ordinary heap)\n"
        " once 1 block (ordinary heap)\n"
        " outer_.inner.text 1 block (ordinary heap)\n"
        " secret_ 1 block (ordinary heap)");
}

struct Borrower {
  explicit Borrower(string& lent) : reference(lent), parent(&lent) {
    peers.push_back(&lent);
    by_name[long_text()] = &lent;
  }
  string& reference;
  string* NUMATYPE_BORROWED parent;
  std::vector<string * NUMATYPE_BORROWED> peers;
  std::map<string, string * NUMATYPE_BORROWED> by_name;
};

TEST_CASE("borrowed members and references are skipped") {
  const auto lent = std::make_unique<string>(long_text());
  CHECK(audited(*numatype::make_on<Borrower>(1, *lent)) ==
        "Borrower on node 1: 100% of 4 blocks in place");
}

struct Unions {
  Unions() : number(0x10000) { named.number = 0x10000; }
  ~Unions() {}
  union {
    long number;
    string text;
  };
  union {
    long number;
    struct {
      char *first, *second;
    } pair;
  } named{};
  union {
    long whole;
    double real;
  } harmless{};
  string after = long_text();
  void* context = &after;
};

TEST_CASE("unions and void* are reported as not followed") {
  CHECK(audited(*numatype::make_on<Unions>(1)) ==
        "Unions on node 1: incomplete, 3 members not followed; nothing misplaced among 2 blocks\n"
        " context not followed (void*)\n"
        " named.pair not followed (union)\n"
        " text not followed (union)");
}

struct Undefined;
struct Pointers {
  const char* literal = "static";
  string* local = nullptr;
  string* wild = reinterpret_cast<string*>(0x1000);
  string* tagged = nullptr;
  string* straddling = nullptr;
  string* garbage = nullptr;
  Undefined* hidden = nullptr;
  void (*function)() = &std::abort;
};

TEST_CASE("raw pointers are followed only into readable memory that could be owned") {
  const std::size_t page = getpagesize();
  auto* pages = static_cast<char*>(
      mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  REQUIRE(mprotect(pages + page, page, PROT_NONE) == 0);
  string local = long_text();
  const auto junk = numatype::make_on<std::array<long, 4>>(
      1, std::array<long, 4>{0x5555, 0x5555, 0x5555, 0x5555});

  CHECK(audited(*placed<Pointers>([&](Pointers& it) {
          it.local = &local;
          it.tagged = reinterpret_cast<string*>(pages + 1);
          it.straddling = reinterpret_cast<string*>(pages + page - 8);
          it.garbage = reinterpret_cast<string*>(junk.get());
          it.hidden = reinterpret_cast<Undefined*>(junk.get());
        })) ==
        "Pointers on node 1: incomplete, 5 members not followed; nothing misplaced among 2 blocks\n"
        " garbage not followed (unreadable memory)\n"
        " hidden not followed (incomplete type)\n"
        " straddling not followed (unreadable memory)\n"
        " tagged not followed (misaligned pointer)\n"
        " wild not followed (unreadable memory)");
  munmap(pages, 2 * page);
}

struct Shape {
  virtual ~Shape() = default;
  string name = long_text();
};
struct Polygon : Shape {
  std::vector<int> corners{1, 2, 3};
};
struct Drawing {
  std::unique_ptr<Shape> plain = std::make_unique<Shape>();
  std::unique_ptr<Shape> derived = std::make_unique<Polygon>();
};

TEST_CASE("a pointer or a reference is followed to its dynamic type") {
  const auto drawing = numatype::make_on<Drawing>(1);
  CHECK(audited(*drawing) == "Drawing on node 1: 100% of 6 blocks in place");
  CHECK(audited(*drawing->derived) == "Shape on node 1: 100% of 3 blocks in place");
}

struct Named {
  virtual ~Named() = default;
  string name = long_text();
};
struct Input : virtual Named {
  string read = long_text();
};
struct Output : virtual Named {
  string written = long_text();
};
struct Pipe : Shape, Input, Output {
  string buffer = long_text();
};
struct Ends {
  Named* named = nullptr;
  std::unique_ptr<Output> output = std::make_unique<Pipe>();
};

TEST_CASE("any base leads to the whole object, which is counted once") {
  string stray = long_text();
  const auto ends = placed<Ends>([&](Ends& it) {
    it.named = it.output.get();
    dynamic_cast<Pipe&>(*it.output).read = std::move(stray);
  });
  CHECK(audited(*ends) ==
        "Ends on node 1: 85.7% of 7 blocks in place\n"
        " output.read 1 block (ordinary heap)");
}

TEST_CASE("a library shows the classes that it hides, if it was built with the plugin") {
  string first = long_text(), second = long_text();
  const auto parts = placed<HiddenParts>([&](HiddenParts& it) { it.take(first, second); });
  CHECK(audited(*parts) ==
        "HiddenParts on node 1: 66.6% of 6 blocks in place\n"
        " engine_.text 1 block (ordinary heap)\n"
        " impl_.lines[*] 1 block (ordinary heap)");
}

struct Faults {
  std::unique_ptr<std::exception> error = std::make_unique<std::bad_alloc>();
};

TEST_CASE("a derived class with no table makes the report incomplete") {
  const auto faults = numatype::make_on<Faults>(1);
  CHECK(audited(*faults) ==
        "Faults on node 1: incomplete, 1 member not followed; nothing misplaced among 2 blocks\n"
        " error not followed (derived class std::bad_alloc)");
  CHECK(numatype::audit(*faults));
  CHECK(!numatype::audit(*faults).complete());
}

template <class T>
struct NeverIterated {
  [[nodiscard]] T* begin() const { return first->no_such_member; }
  [[nodiscard]] T* end() const { return first; }
  T* first = nullptr;
};
struct Broken : Shape {
  NeverIterated<int> range;
};

TEST_CASE("a derived class whose iterators do not compile is no error") {
  const std::unique_ptr<Shape> shape = numatype::make_on<Broken>(1);
  CHECK_THAT(audited(*shape), Catch::Contains("range not followed"));
}

class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  ~Buffer() { delete[] first_; }
  [[nodiscard]] string* begin() const { return first_; }
  [[nodiscard]] string* end() const { return first_ + 3; }

 private:
  string* first_ = new string[3]{long_text(), long_text(), long_text()};
  string name_ = long_text();
};

TEST_CASE("a class with iterators is walked by those and by its members, and counted once") {
  string stray = long_text();
  CHECK(audited(*placed<Buffer>([&](Buffer& it) { it.begin()[2] = std::move(stray); })) ==
        "Buffer on node 1: 83.3% of 6 blocks in place\n"
        " [*] 1 block (ordinary heap)");
}

class Maybe {
 public:
  using value_type = string;
  explicit Maybe(string& value) { new (bytes_) string(std::move(value)); }
  Maybe(const Maybe&) = delete;
  ~Maybe() { std::destroy_at(&**this); }
  [[nodiscard]] bool has_value() const { return true; }
  const string& operator*() const { return *reinterpret_cast<const string*>(bytes_); }

 private:
  alignas(string) char bytes_[sizeof(string)];
};

TEST_CASE("a class like std::optional shows what it keeps in raw bytes") {
  string stray = long_text();
  CHECK(numatype::audit(*numatype::make_on<Maybe>(1, stray)).misplaced_blocks() == 1);
}

struct Link {
  Link* next = nullptr;
  Link* previous = nullptr;
};
struct Ring {
  Link* head = nullptr;
};

TEST_CASE("a ring of ten million links") {
  constexpr int count = 10'000'000;
  const auto stray = std::make_unique<Link>();
  const auto ring = placed<Ring>([&](Ring& it) {
    Link* last = it.head = new Link;
    for (int i = 1; i < count; ++i) {
      last->next = i == count - 1 ? stray.get() : new Link;
      last->next->previous = last;
      last = last->next;
    }
    last->next = it.head;
  });
  CHECK(audited(*ring) ==
        "Ring on node 1: 99.9% of 10,000,001 blocks in place\n"
        " head.next 1 block (ordinary heap)");
}

struct Diamond {
  std::shared_ptr<Diamond> left, right;
  std::vector<Diamond> children;
};

TEST_CASE("shared parts are visited once, and containers may nest deeply") {
  const auto root = placed<Diamond>([](Diamond& it) {
    Diamond* at = &it;
    for (int i = 0; i < 100; ++i) at = (at->left = at->right = std::make_shared<Diamond>()).get();
    for (int i = 0; i < 1000; ++i) at = &at->children.emplace_back();
  });
  CHECK(audited(*root) == "Diamond on node 1: 100% of 1,101 blocks in place");
}
