// RE2, which builds the states of its DFA as it matches, through a const reference.
#include <re2/re2.h>

#include "measure/shards.hpp"

/// Its DFA must remember which of the last 14 letters were in the first half of the alphabet.
struct Filter {
  RE2 pattern{"[a-m][a-z]{13}[0-4]"};
};

static digest count_matches(const RE2& pattern, int batch) {
  digest result = 0, seed = batch;
  for (int line = 0; line < 100; ++line) {
    std::string text(60, ' ');
    for (char& letter : text) letter = static_cast<char>('a' + (seed = scramble(seed)) % 26);
    result = scramble(result) + RE2::PartialMatch(text + std::to_string(line % 10), pattern);
  }
  return result;
}

int main() {
  const auto step = [](const Filter& filter, int i) { return count_matches(filter.pattern, i); };
  return !measure<Filter>("RE2, by a `const RE2&`", in_rounds(step));
}
