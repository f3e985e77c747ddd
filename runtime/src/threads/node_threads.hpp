// The threads that run on a logical node, so that they can follow it when it moves.
#pragma once

namespace numatype::detail {

/// Pins the calling thread to logical node `k`, now and whenever that moves.
void follow_node(int k) noexcept;

/// The same, but leaves its CPUs as they are until then.
void follow_node_in_place(int k) noexcept;

/// The logical node that the calling thread follows, or `ordinary`.
int followed_node() noexcept;

/// Gives the calling thread back the CPUs that it had before it followed any node.
void stop_following_node() noexcept;

/// Moves the threads of logical node `k`, and their stacks, to where the map now puts it.
void move_threads_of(int k) noexcept;

/// For a child process. Only the thread that forked lives on there, but all the stacks do.
void forget_other_node_threads() noexcept;

}  // namespace numatype::detail
