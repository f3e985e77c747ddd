#pragma once

#include <cstddef>
#include <numatype/nodes.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace numatype {
namespace detail {

/// Negative if there is no such device.
[[gnu::visibility("default")]] int node_of_device(const char* name, std::size_t length) noexcept;

}  // namespace detail

/// The logical node nearest to a device: "eth0", "nvme0n1" or a PCI address. 0 if it has no node.
inline int node_near(std::string_view device) {
  const int k = detail::node_of_device(device.data(), device.size());
  if (k >= 0) return k;
  const std::string text = "numatype: node_near: there is no device \"" + std::string(device) +
                           "\" (give a name such as eth0 or nvme0n1, or a PCI address)";
  detail::fail<std::invalid_argument>(text.c_str());
}

}  // namespace numatype
