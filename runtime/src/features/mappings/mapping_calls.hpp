#pragma once

namespace numatype::detail {

/// How often `mremap` has given a placed mapping another address.
unsigned mappings_moved() noexcept;

}  // namespace numatype::detail
