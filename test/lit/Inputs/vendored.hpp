// Somebody else's library, which a user may reach by -I or by -isystem.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace vendored {

struct Cell {
  Cell* next = nullptr;
};
struct Chain {
  Cell* first = nullptr;
  std::vector<std::string> notes;
  void adopt(Cell* cell) { first = cell; }
  bool starts_with(Cell* cell) { return first == cell; }
};

inline void attach(Chain& chain, Cell* cell) { chain.adopt(cell); }

template <class Text>
void annotate(Chain* chain, Text&& text) {
  chain->notes.push_back(std::forward<Text>(text));
}

/// Prebuilt.
void lengthen(Chain& chain);
extern "C" void vendored_lengthen(Chain* chain) noexcept;

}  // namespace vendored
