// Every lock of the runtime, in the order in which they may be taken:
//
//   1. remapping        one remap at a time
//      then mappings    a change to the program's own placed mappings, or to their policies
//   2. node_threads     the list of threads that follow a logical node
//      or map_watchers  the list of those whom a remap tells
//   3. thread_list      which thread has which `thread_heaps`
//   4. a thread's heaps all calls of mimalloc; a second one is only ever tried
//   5. arenas, spares,  the list of arenas; large blocks that are kept; blocks on their way between
//      a depot or slabs threads; the slabs of one size. Only under 4.
//   6. windows, then    what is mapped, and with which policy
//      mapping_records  the records of the program's placed mappings. Only under `mappings`.
//   7. editing          writes to the symbols and slots of loaded objects. It may be taken under
//                       the loader's lock, so that one must not be taken under it.
//
// The audit's fault guard has one more, under which no other is taken.
//
// A numbered lock is taken only inside a `runtime_section`, or by `fork` with signals blocked. That
// takes 2, 3, every 4, 6 and 7. Under 2 to 7 nothing may call the program's allocator, whose own
// fork handler may have run first.
#pragma once

#include <mutex>

namespace numatype::detail::locks {

inline constinit std::mutex remapping;
inline constinit std::mutex mappings;
inline constinit std::mutex node_threads;
inline constinit std::mutex map_watchers;
inline constinit std::mutex thread_list;
inline constinit std::mutex arenas;
inline constinit std::mutex spares;
inline constinit std::mutex windows;
inline constinit std::mutex mapping_records;
inline constinit std::mutex editing;

}  // namespace numatype::detail::locks
