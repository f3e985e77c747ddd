// What a workload of the cost table offers. Each file of workloads/ is compiled with and without
// the plugin, and linked with each program of variants/.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#ifdef COST_PLACEABLE
#include <numatype.hpp>
#endif

namespace cost {

inline constexpr int home_node = 0;

using addresses = std::vector<const void*>;

class workload {
 public:
  workload() = default;
  workload(const workload&) = delete;
  workload& operator=(const workload&) = delete;
  virtual ~workload() = default;

  /// Does a few hundred microseconds of work, and returns a digest of its results.
  virtual std::uint64_t round() = 0;

  /// Heap blocks that the workload owns, by which its placement is checked.
  [[nodiscard]] virtual addresses blocks() const = 0;
};

struct factory {
  std::unique_ptr<workload> (*ordinary)();
  std::unique_ptr<workload> (*placed)();  // null unless COST_PLACEABLE
};

template <class Workload>
std::unique_ptr<workload> make() {
  return std::make_unique<Workload>();
}

template <class Workload>
constexpr factory factory_of() {
#ifdef COST_PLACEABLE
  return {make<Workload>, make<numa<Workload, home_node>>};
#else
  return {make<Workload>, nullptr};
#endif
}

/// Defined by the one workload that a program is linked with.
extern const factory linked_workload;

}  // namespace cost
