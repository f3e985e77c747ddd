#include "machine/hwloc_source.hpp"

#include <cstdlib>

namespace numatype::detail {
namespace {

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : nullptr;
}

const char* synthetic() { return setting("HWLOC_SYNTHETIC"); }
const char* xml_file() { return setting("HWLOC_XMLFILE"); }

}  // namespace

hwloc_source::hwloc_source() {
  if (!hwloc.is_loaded() || hwloc.topology_init(&handle) != 0) {
    handle = nullptr;
    return;
  }
  hwloc.topology_set_flags(handle, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
}

hwloc_source::~hwloc_source() {
  if (handle != nullptr) hwloc.topology_destroy(handle);
}

bool hwloc_source::is_machine_described() {
  return synthetic() != nullptr || xml_file() != nullptr;
}

bool hwloc_source::load_described() {
  if (handle == nullptr) return false;
  const bool accepted =
      (synthetic() != nullptr && hwloc.topology_set_synthetic(handle, synthetic()) == 0) ||
      (xml_file() != nullptr && hwloc.topology_set_xml(handle, xml_file()) == 0);
  return accepted && hwloc.topology_load(handle) == 0;
}

bool hwloc_source::load_this_machine() {
  return handle != nullptr && hwloc.topology_load(handle) == 0;
}

void hwloc_source::keep_devices() {
  if (handle != nullptr) hwloc.topology_set_io_types_filter(handle, HWLOC_TYPE_FILTER_KEEP_ALL);
}

}  // namespace numatype::detail
