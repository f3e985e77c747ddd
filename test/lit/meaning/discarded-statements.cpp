// What a discarded statement names is not used, and need not exist.
// RUN: %run
#include <show.hpp>

struct Log {
  int* latest;
};
extern Log* never_defined;
constexpr bool debugging = false;

int main() {
  int* value = new int();
  if constexpr (debugging) never_defined->latest = value;
  show("value", value);  // CHECK: value: ordinary
}
