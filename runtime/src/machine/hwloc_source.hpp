#pragma once

#include "machine/hwloc_library.hpp"

namespace numatype::detail {

/// A topology of hwloc's, with the library that made it.
class hwloc_source {
 public:
  hwloc_source();
  ~hwloc_source();
  hwloc_source(const hwloc_source&) = delete;
  hwloc_source& operator=(const hwloc_source&) = delete;

  /// Whether HWLOC_SYNTHETIC or HWLOC_XMLFILE is set.
  static bool is_machine_described();

  /// Loads what the first of those describes, or else the second. False if hwloc cannot.
  bool load_described();
  bool load_this_machine();

  /// Call before loading.
  void keep_devices();

  const hwloc_library hwloc;
  hwloc_topology_t handle = nullptr;
};

}  // namespace numatype::detail
