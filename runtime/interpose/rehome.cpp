// The test that every move pays for in a unit that rehomes: do the nodes agree?
#include <numatype/abi.hpp>

#include "features/rehome/buffer.hpp"
#include "features/rehome/rehome.hpp"
#include "interposers.hpp"

using namespace numatype::detail;

[[gnu::weak, clang::preserve_most]] void numatype_abi1_rehome(void* object, const void* to,
                                                              const rehome_layout* layout,
                                                              const void* from) noexcept {
  if (!is_reserved(to)) {
    if (process.filter.suspicion(address_of(to)) == 0) [[likely]]
      return;
  } else if (const slot window = slice_of(to).answer()) [[likely]] {
    const void* data = buffer(static_cast<std::byte*>(object), layout->whole).data();
    if (data == nullptr || window_of(data) == window) [[likely]]
      return;
  }
  [[clang::musttail]] return rehome_if_elsewhere(object, to, layout, from);
}
