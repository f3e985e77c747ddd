// hwloc, loaded into a namespace of its own for as long as it is needed. So it costs other programs
// nothing, and never meets a copy that the program has: each would capture the other's symbols.
//
// Nothing links hwloc. The inline functions of its header cannot be used, since they call it.
#pragma once

#include <hwloc.h>

namespace numatype::detail {

class hwloc_library {
  // These come first, because the functions below are initialised from them.
  void* handle_ = load();
  bool is_complete_ = true;

 public:
  hwloc_library() = default;
  ~hwloc_library();
  hwloc_library(const hwloc_library&) = delete;
  hwloc_library& operator=(const hwloc_library&) = delete;

  /// If not, no function may be called.
  bool is_loaded() const { return is_complete_; }

#define NUMATYPE_HWLOC_FUNCTION(name) \
  decltype(&hwloc_##name) const name = reinterpret_cast<decltype(name)>(find("hwloc_" #name))
  NUMATYPE_HWLOC_FUNCTION(bitmap_first);
  NUMATYPE_HWLOC_FUNCTION(bitmap_intersects);
  NUMATYPE_HWLOC_FUNCTION(bitmap_isset);
  NUMATYPE_HWLOC_FUNCTION(bitmap_weight);
  NUMATYPE_HWLOC_FUNCTION(distances_get_by_depth);
  NUMATYPE_HWLOC_FUNCTION(distances_release);
  NUMATYPE_HWLOC_FUNCTION(get_obj_by_depth);
  NUMATYPE_HWLOC_FUNCTION(get_type_depth);
  NUMATYPE_HWLOC_FUNCTION(topology_destroy);
  NUMATYPE_HWLOC_FUNCTION(topology_get_allowed_cpuset);
  NUMATYPE_HWLOC_FUNCTION(topology_get_allowed_nodeset);
  NUMATYPE_HWLOC_FUNCTION(topology_init);
  NUMATYPE_HWLOC_FUNCTION(topology_load);
  NUMATYPE_HWLOC_FUNCTION(topology_set_flags);
  NUMATYPE_HWLOC_FUNCTION(topology_set_io_types_filter);
  NUMATYPE_HWLOC_FUNCTION(topology_set_synthetic);
  NUMATYPE_HWLOC_FUNCTION(topology_set_xml);
#undef NUMATYPE_HWLOC_FUNCTION

 private:
  static void* load();
  void* find(const char* symbol);
};

}  // namespace numatype::detail
