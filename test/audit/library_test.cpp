// The types of the standard library. Each is seen to be walked by the stray string that it hides.

#include <any>
#include <array>
#include <atomic>
#include <catch2/catch.hpp>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <queue>
#include <span>
#include <sstream>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

#include "placed.hpp"

using std::string;

template <class T>
struct Holder {
  T it;
};

namespace {

/// The findings on a T that `put` has moved an ordinary string into.
template <class T, class Put>
string findings(Put put) {
  string stray = long_text();
  const string text = audited(*placed<Holder<T>>([&](auto& holder) { put(holder.it, stray); }));
  return text.substr(text.find('\n') + 1);
}

string stray_at(const string& path) { return " " + path + " 1 block (ordinary heap)"; }

const auto assign = [](auto& it, string& stray) { it = std::move(stray); };
const auto append = [](auto& it, string& stray) {
  it.resize(100, long_text());
  *std::next(it.begin(), 70) = std::move(stray);
};

}  // namespace

TEST_CASE("sequences") {
  CHECK(findings<string>(assign) == stray_at("it"));
  CHECK(findings<std::vector<string>>(append) == stray_at("it[*]"));
  CHECK(findings<std::deque<string>>(append) == stray_at("it[*]"));
  CHECK(findings<std::list<string>>(append) == stray_at("it[*]"));
  CHECK(findings<std::forward_list<string>>(append) == stray_at("it[*]"));
  CHECK(findings<std::queue<string>>([](auto& it, string& s) { it.push(std::move(s)); }) ==
        stray_at("it[*]"));
}

TEST_CASE("arrays and maps") {
  const auto at_two = [](auto& it, string& stray) { it[2] = std::move(stray); };
  CHECK(findings<string[3]>(at_two) == stray_at("it[*]"));
  CHECK(findings<std::array<string, 3>>(at_two) == stray_at("it[*]"));
  CHECK(findings<std::map<int, string>>(at_two) == stray_at("it[*].second"));
  CHECK(findings<std::unordered_map<int, string>>(at_two) == stray_at("it[*].second"));
}

TEST_CASE("wrappers") {
  CHECK(findings<std::optional<string>>(assign) == stray_at("it"));
  CHECK(findings<std::variant<int, string>>(assign) == stray_at("it"));
  CHECK(findings<std::tuple<int, string>>([](auto& it, string& s) { get<1>(it) = std::move(s); }) ==
        stray_at("it[*]"));
  CHECK(findings<std::filesystem::path>(assign) == stray_at("it"));
}

TEST_CASE("pointers") {
  const auto point = [](auto& it, string& stray) { it.reset(new string(std::move(stray))); };
  CHECK(findings<std::unique_ptr<string>>(point) == stray_at("it"));
  CHECK(findings<std::shared_ptr<const string>>(point) == stray_at("it"));
  CHECK(findings<std::atomic<char*>>([](auto& it, string& s) { it = s.data(); }) == stray_at("it"));
}

TEST_CASE("an array is walked to its end if `new` has stored its length") {
  const auto fill = [](auto& it, string& stray) {
    auto* lines = new string[30];
    lines[29] = std::move(stray);
    it = std::remove_reference_t<decltype(it)>(lines);
  };
  CHECK(findings<std::unique_ptr<string[]>>(fill) == stray_at("it[*]"));
  CHECK(findings<std::shared_ptr<string[]>>(fill) == stray_at("it[*]"));
  CHECK(findings<string*>(fill) == stray_at("it[*]"));
}

TEST_CASE("buckets and control blocks count") {
  std::unordered_map<int, int> table(1000);
  std::shared_ptr<int> counted(numatype::make_on<int>(1).release());
  CHECK(findings<decltype(table)>([&](auto& it, string&) { it.swap(table); }) == stray_at("it"));
  CHECK(findings<decltype(counted)>([&](auto& it, string&) { it = counted; }) == stray_at("it"));
}

struct Tag {
  int kind = 0;
};

struct Tagged : Tag {
  std::array<string, 4> lines;
};

TEST_CASE("a shared_ptr to a part of an object leaves the report incomplete") {
  const auto is_complete = [](auto make) {
    return numatype::audit(*placed<std::shared_ptr<Tag>>([&](auto& it) { it = make(); }))
        .complete();
  };
  CHECK(is_complete([] { return std::make_shared<Tag>(); }));
  CHECK_FALSE(is_complete([] { return std::make_shared<Tagged>(); }));
  CHECK_FALSE(is_complete([] { return std::shared_ptr<Tag>(new Tagged); }));
  CHECK_FALSE(is_complete([] {
    const auto whole = std::make_shared<std::pair<Tagged, Tag>>();
    return std::shared_ptr<Tag>(whole, &whole->second);
  }));
}

TEST_CASE("storage counts even without elements that can be seen") {
  std::vector<int> reserved;
  reserved.reserve(10);
  std::vector<bool> bits(1000);
  CHECK(findings<std::vector<int>>([&](auto& it, string&) { it.swap(reserved); }) ==
        stray_at("it"));
  CHECK(findings<std::vector<bool>>([&](auto& it, string&) { it.swap(bits); }) == stray_at("it"));
}

struct Bystanders {
  string brief = "short";
  std::vector<int> empty;
  std::optional<string> absent;
  std::function<void()> unset;
  std::string_view view;
  std::span<char> span;
  string::iterator position;
  std::weak_ptr<string> observer;
  std::mutex mutex;
  pthread_mutex_t c_mutex;
  std::condition_variable changed;
  std::atomic<long> counter;
  std::FILE* log = stderr;
};

TEST_CASE("what owns no block is passed over in silence") {
  const auto outside = std::make_shared<string>(long_text());
  CHECK(audited(*placed<Bystanders>([&](Bystanders& it) {
          it.view = *outside;
          it.span = *outside;
          it.position = outside->begin();
          it.observer = outside;
        })) == "Bystanders on node 1: 100% of 1 block in place");
}

struct Erased {
  std::function<void()> callback = [] {};
  std::any anything = 1;
  std::shared_ptr<void> handle = std::make_shared<int>();
  std::unique_ptr<char*[]> lines = std::make_unique<char*[]>(2);
  std::ostringstream stream;
};

TEST_CASE("what cannot be followed is named") {
  CHECK(audited(*numatype::make_on<Erased>(1)) ==
        "Erased on node 1: incomplete, 5 members not followed; nothing misplaced among 3 blocks\n"
        " anything not followed (type-erased)\n"
        " callback not followed (type-erased)\n"
        " handle not followed (type-erased)\n"
        " lines not followed (array of unknown length)\n"
        " stream not followed (library type)");
}

struct Lines : std::vector<string> {
  char* title = nullptr;
};

TEST_CASE("a class derived from a container has both elements and members") {
  string first = long_text(), title = long_text() + long_text();
  CHECK(audited(*placed<Lines>([&](Lines& lines) {
          lines.push_back(std::move(first));
          lines.title = title.data();
        })) ==
        "Lines on node 1: 50.0% of 4 blocks in place\n"
        " title 1 block (ordinary heap)\n"
        " [*] 1 block (ordinary heap)");
}
