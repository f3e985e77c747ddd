// A final class, a union and an enumeration cannot be derived from. They are used through T&.
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Sealed final {
  std::vector<int> rows;
  explicit Sealed(int count) : rows(count, 1) {}
  void add(int row) { rows.push_back(row); }
};

union Word {
  long integer;
  double real;
};

enum class State { idle, busy };

int main() {
  auto* placed_sealed = new numa<Sealed, 1>(10);
  Sealed& sealed = *placed_sealed;
  expect_on(sealed.rows.data(), 1, "final class's first buffer");
  for (int i = 0; i < 100; ++i) sealed.add(i);
  expect(sealed.rows.size() == 110, "rows");
  expect_on(&sealed, 1, "final class");
  expect_on(sealed.rows.data(), 1, "final class's grown buffer");

  auto* placed_word = new numa<Word, 2>();
  Word& word = *placed_word;
  word.real = 1.5;
  expect(static_cast<Word&>(*placed_word).real == 1.5, "union's value");
  expect_on(&word, 2, "union");

  auto* state = new numa<State, 3>(State::idle);
  *state = State::busy;
  expect(*state == State::busy, "enumeration's value");
  expect_on(state, 3, "enumeration");

  delete placed_sealed;
  delete placed_word;
  delete state;
  return finish();
}
