// Tracks, looks up and untracks as many ranges as its argument says. Half are nested.
#include <cstdlib>
#include <numatype/abi.hpp>
#include <string>
#include <vector>

struct outer {
  char before[40];
  char inner[24];
};

int main(int /*argument_count*/, char** arguments) {
  const std::vector<outer> objects(std::stoul(arguments[1]) / 2);
  for (const outer& each : objects) {
    numatype_abi1_track(&each, sizeof each, 1);
    numatype_abi1_track(each.inner, sizeof each.inner, 2);
  }
  std::size_t switches = 0;
  for (const outer& each : objects) {
    const unsigned first = numatype_abi1_enter(&each);
    switches += (first != 0) + (numatype_abi1_enter(each.inner) != 0);
    numatype_abi1_leave(first);
  }
  for (const outer& each : objects) {
    numatype_abi1_untrack(each.inner, sizeof each.inner, 2);
    numatype_abi1_untrack(&each, sizeof each, 1);
  }
  return switches == 2 * objects.size() ? EXIT_SUCCESS : EXIT_FAILURE;
}
