// A unit whose compile time and code size are measured. It is never run. Each of its COPIES
// instantiates the usual containers and algorithms for a type of its own.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#ifndef COPIES
#define COPIES 2
#endif

namespace cost {

template <int Kind>
struct record {
  std::string name;
  std::vector<int> scores;
};

template <int Kind>
class catalogue {
 public:
  using entry = record<Kind>;

  void subscribe(std::function<void(const entry&)> listener) {
    listeners_.push_back(std::move(listener));
  }

  void add(const std::string& group, entry added) {
    for (const auto& listener : listeners_) listener(added);
    by_name_[added.name] = std::make_shared<entry>(added);
    groups_[group].push_back(std::move(added));
  }

  void remove(const std::string& name) {
    by_name_.erase(name);
    for (auto& group : groups_) {
      std::erase_if(group.second, [&](const entry& each) { return each.name == name; });
    }
  }

  [[nodiscard]] std::vector<entry> sorted(const std::string& group) const {
    std::vector<entry> entries = groups_.at(group);
    std::ranges::sort(entries, {}, &entry::name);
    return entries;
  }

 private:
  std::map<std::string, std::vector<entry>> groups_;
  std::unordered_map<std::string, std::shared_ptr<entry>> by_name_;
  std::vector<std::function<void(const entry&)>> listeners_;
};

template <int Kind>
std::size_t exercise(const std::vector<std::string>& names) {
  const auto subject = std::make_unique<catalogue<Kind>>();
  std::size_t letters = 0;
  subject->subscribe([&](const record<Kind>& added) { letters += added.name.size(); });
  for (const std::string& name : names) {
    subject->add(name.substr(0, 1), {.name = name, .scores = {1, 2, Kind}});
  }
  subject->remove(names.back());
  return letters + subject->sorted(names.front().substr(0, 1)).size();
}

template <int... Kinds>
std::size_t exercise_each(const std::vector<std::string>& names,
                          std::integer_sequence<int, Kinds...> /*kinds*/) {
  return (exercise<Kinds>(names) + ...);
}

std::size_t exercise_all(const std::vector<std::string>& names) {
  return exercise_each(names, std::make_integer_sequence<int, COPIES>());
}

}  // namespace cost
