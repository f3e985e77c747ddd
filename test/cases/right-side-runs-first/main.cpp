// The right side of an assignment runs before the left, and here it is what makes the left valid.
#undef _GLIBCXX_ASSERTIONS
#define _GLIBCXX_ASSERTIONS 1
#include <memory>
#include <optional>
#include <string>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Note {
  std::string text;
};

static std::string fill(std::optional<Note>& note) {
  note.emplace();
  return std::string(50, 'o');
}

static std::string fill(std::unique_ptr<Note>& note) {
  note = std::make_unique<Note>();
  return std::string(50, 'u');
}

int main() {
  std::optional<Note> optional;
  optional->text = fill(optional);
  expect(optional->text == std::string(50, 'o'), "through optional");

  std::unique_ptr<Note> pointer;
  (*pointer).text = fill(pointer);
  expect(pointer->text == std::string(50, 'u'), "through unique_ptr");
  return finish();
}
