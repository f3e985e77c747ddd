// The start and the end of the process.
#pragma once

namespace numatype::detail {

/// Call before the first thing that would place memory. If placement is off, says once why.
bool begin_placing() noexcept;

}  // namespace numatype::detail
