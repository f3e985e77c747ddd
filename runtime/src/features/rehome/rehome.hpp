// The library's half of numatype_abi1_rehome, for the moves that the interposers cannot settle.
#pragma once

#include <numatype/abi.hpp>

namespace numatype::detail {
inline namespace abi2 {

[[gnu::visibility("default"), clang::preserve_most]] void rehome_if_elsewhere(
    void* object, const void* to, const rehome_layout* layout, const void* from) noexcept;

}  // namespace abi2
}  // namespace numatype::detail
