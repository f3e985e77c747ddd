// Keeps the `link_state` of each loaded executable or library up to date. It takes no lock.
//
// No link may still be quiet once something is placed. Anything else in its state may lag, which
// only sends its code the slower way.
#pragma once

namespace numatype::detail {

/// Call before placing begins, and after each growth of the reservation. Needs a `runtime_section`.
void update_links() noexcept;

/// For the child of a fork.
void forget_other_link_updaters() noexcept;

}  // namespace numatype::detail
