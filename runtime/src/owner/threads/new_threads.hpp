// Whom a new thread works for. docs/threads.md gives the rules.
#pragma once

namespace numatype::detail {

/// Under the profiler, how many threads were started before this one. The first has 0.
unsigned thread_number() noexcept;

}  // namespace numatype::detail
