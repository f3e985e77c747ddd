// The library's own uses of moves and swaps still work when a buffer is reallocated under them.
// RUN: %run_everywhere
#include <algorithm>
#include <sstream>

#include "Inputs/elsewhere.hpp"

int main() {
  std::stringstream&& stream = ordinary([] { return std::stringstream(); });
  stream << long_text() << " 42";
  std::string word;
  stream >> word;
  int number = 0;
  placed<std::stringstream>(1, std::move(stream)) >> number;
  std::printf("stream: %d\n", number);  // CHECK: stream: 42

  auto& bits = placed<std::vector<bool>>(1, 10, true);
  const auto inserted = bits.insert(bits.begin() + 5, 1000, false);
  std::printf("inserted at: %td\n", inserted - bits.begin());  // CHECK: inserted at: 5

  auto& words = placed<std::vector<std::string>>(1);
  for (const char letter : {'c', 'a', 'b'}) {
    words.push_back(ordinary([=] { return std::string(100, letter); }));
  }
  const char* const first = words[0].data();
  std::ranges::sort(words);
  words.shrink_to_fit();
  std::printf("sorted in place: %d\n", words[2].data() == first);  // CHECK: sorted in place: 1
}
