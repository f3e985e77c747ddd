// The list of those who want to know when the node map changes. Their code is the program's, so no
// lock is held while it runs: a count of visitors keeps a watcher in the list meanwhile.
#pragma once

namespace numatype::detail {

/// Call outside any `runtime_section`.
void notify_map_watchers() noexcept;

/// For a child process, in which no other thread is visiting.
void forget_other_map_visitors() noexcept;

}  // namespace numatype::detail
