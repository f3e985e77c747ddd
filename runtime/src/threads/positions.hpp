// What `this_node` has answered, by the node that a thread follows and by its CPU. Its inline part
// reads the CPU from the thread's rseq area, and then this table, which `find_this_node` fills.
//
// A remap empties the table, and nothing is entered until it has moved the threads. An answer that
// was found before that, and is entered late, is taken out again by its finder.
#pragma once

#include <numatype/this_node.hpp>

namespace numatype::detail {

/// The thread has begun or ceased to follow a node.
void forget_own_position() noexcept;

/// One must live from before the map changes until the node's threads have moved. One at a time.
class threads_in_transit {
 public:
  threads_in_transit() noexcept;
  ~threads_in_transit();
  threads_in_transit(const threads_in_transit&) = delete;
  threads_in_transit& operator=(const threads_in_transit&) = delete;
};

/// Has `answer` give `this_node` for every thread that follows none. Call at start-up.
void model_positions(unsigned (*answer)() noexcept) noexcept;

}  // namespace numatype::detail
