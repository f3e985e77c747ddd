// A placed string or vector can be assigned, swapped, compared and hashed like a plain one.
#include <functional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

int main() {
  using Name = numa<std::string, 1>;
  const std::string long_a(60, 'a'), long_b(60, 'b');

  Name first(long_a), second(long_b);
  std::swap(first, second);
  expect(first == long_b && second == long_a && second < first, "swapped and compared");
  expect_on(first.data(), 1, "swapped string");

  numa<std::string, 2> other;
  other = first;
  expect(other == first, "assigned from another node");
  expect_on(other.data(), 2, "string assigned from another node");

  expect(std::hash<Name>()(first) == std::hash<std::string>()(long_b), "same hash as T");
  std::unordered_set<Name> names;
  names.insert(first);
  expect(names.contains(first) && !names.contains(second), "key of a hash set");
  expect_on(names.begin()->data(), 1, "key's characters");

  numa<std::vector<int>, 3> numbers = {1, 2};
  numbers = {1, 2, 3, 4, 5};
  expect(numbers.size() == 5, "assigned a list");
  expect_on(numbers.data(), 3, "vector assigned a list");
  numbers = {};
  expect(numbers.empty(), "assigned empty braces");
  return finish();
}
