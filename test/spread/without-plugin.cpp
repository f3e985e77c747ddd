// Copies, elements and parts are placed and audited with no plugin.
#include "nodes.hpp"

int main() {
  numatype::replicated<std::vector<std::string>> names(3, std::string(100, 'n'));
  names.update([](std::vector<std::string>& draft) { draft.emplace_back(100, 'm'); });
  const numatype::per_node<std::string> pools(100, 'p');
  const std::vector<double, NumaAllocator<double, numatype::striped>> cells(8 * page);

  for (int k = 0; k < numatype::node_count(); ++k) {
    run_on(k, [&] {
      expect_on(names.snapshot()->back().data(), k, "a copy");
      expect_on(pools.local().data(), k, "an element");
    });
    expect_on(&cells[numatype::stripe(cells.size(), k).begin], k, "a part");
  }
  expect(numatype::node_near("lo") == 0, "a device");
  expect_audit_passes(names, 400 * pools.size(), "the copies");
  expect_audit_passes(pools, 100 * pools.size(), "the elements");
  expect_audit_passes(cells, cells.size() * sizeof(double), "the parts");
  return finish();
}
