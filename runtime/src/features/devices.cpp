// node_near. hwloc lists the machine's hardware, once. The kernel also has devices that are not in
// that list: virtual ones, partitions, and any that came later.
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <numatype/node_near.hpp>
#include <optional>
#include <string_view>

#include "base/malloc_vector.hpp"
#include "base/messages.hpp"
#include "base/runtime_section.hpp"
#include "machine/hwloc_source.hpp"
#include "machine/machine.hpp"
#include "machine/nearness.hpp"
#include "machine/published.hpp"
#include "machine/sysfs.hpp"

namespace numatype::detail {
namespace {

struct device {
  malloc_string name;
  std::optional<int> physical;
};

constinit published<malloc_vector<device>> listed_devices;

malloc_string pci_name(unsigned domain, unsigned bus, unsigned slot, unsigned function) {
  return message().append("%04x:%02x:%02x.%x", domain, bus, slot, function).c_str();
}

/// A PCI address as the kernel spells it, or a name without its "/dev/".
malloc_string usual_spelling(std::string_view given) {
  if (given.starts_with("/dev/")) given.remove_prefix(5);
  const malloc_string name(given);
  const malloc_string whole = std::ranges::count(name, ':') == 1 ? "0:" + name : name;
  unsigned domain = 0, bus = 0, slot = 0, function = 0;
  int length = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the widths bound the numbers
  std::sscanf(whole.c_str(), "%8x:%2x:%2x.%1x%n", &domain, &bus, &slot, &function, &length);
  return length != 0 && length == std::ssize(whole) ? pci_name(domain, bus, slot, function) : name;
}

/// hwloc hangs a device below the CPUs that it is near, or below the root if it does not know.
std::optional<int> physical_node_of(const hwloc_source& source, hwloc_obj_t object) {
  while (object->cpuset == nullptr) object = object->parent;
  const topology::node* node =
      find_node_of_cpu(process_topology(), source.hwloc.bitmap_first(object->cpuset));
  return object->parent != nullptr && node != nullptr ? std::optional(node->id) : std::nullopt;
}

malloc_vector<device> list_devices() {
  hwloc_source source;
  source.keep_devices();
  if (!(process_topology().is_made_up ? source.load_described() : source.load_this_machine())) {
    return {};
  }
  malloc_vector<device> devices;
  const auto first_at = [&](int depth) {
    return source.hwloc.get_obj_by_depth(source.handle, depth, 0);
  };
  for (auto* each = first_at(HWLOC_TYPE_DEPTH_OS_DEVICE); each; each = each->next_cousin) {
    if (each->name != nullptr) devices.push_back({each->name, physical_node_of(source, each)});
  }
  for (auto* each = first_at(HWLOC_TYPE_DEPTH_PCI_DEVICE); each; each = each->next_cousin) {
    const auto& address = each->attr->pcidev;
    devices.push_back({pci_name(address.domain, address.bus, address.dev, address.func),
                       physical_node_of(source, each)});
  }
  return devices;
}

std::optional<device> find_unlisted(const malloc_string& name) {
  if (name.size() > NAME_MAX || name.find('/') != malloc_string::npos) return std::nullopt;
  for (const char* folder : {"/sys/class/net/", "/sys/class/block/", "/sys/bus/pci/devices/"}) {
    const malloc_string path = folder + name;
    // Only a device has this file, as "" and ".." do not.
    if (access((path + "/uevent").c_str(), F_OK) == 0 && !name.starts_with('.')) {
      return device{name, read_node_of_device(path.c_str())};
    }
  }
  return std::nullopt;
}

std::optional<device> find_device(const malloc_string& name) {
  const malloc_vector<device>& devices = listed_devices.get(list_devices);
  const auto listed = std::ranges::find(devices, name, &device::name);
  return listed != devices.end() ? *listed : find_unlisted(name);
}

}  // namespace

int node_of_device(const char* name, std::size_t length) noexcept {
  const std::string_view given(name, length);
  if (given.find('\0') != std::string_view::npos) return -1;
  const runtime_section section;
  const std::optional<device> found = find_device(usual_spelling(given));
  if (!found) return -1;
  return found->physical ? logical_node_near(*found->physical) : 0;
}

}  // namespace numatype::detail
