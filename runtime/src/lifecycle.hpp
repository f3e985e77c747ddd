// Whether this process can place memory, as found out while it starts.
#pragma once

namespace numatype::detail {

/// Call before the first thing that would place memory. If placement is off, says once why.
bool begin_placing() noexcept;

}  // namespace numatype::detail
