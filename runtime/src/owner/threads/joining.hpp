// Where the threads that are pinned to a node allocate.
#pragma once

namespace numatype::detail {

/// Whether the thread's node is from its own call of `join_node`, and not from its starter.
bool has_joined_itself() noexcept;

}  // namespace numatype::detail
