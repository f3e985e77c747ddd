// A function is diverted in two steps. Its dynamic symbol is pointed at a forwarder, which settles
// every later lookup: lazy binding, dlopen and dlsym. Then the slots that the loader has already
// bound to it are bound again. No name is added, so a weak `sdallocx` stays null without jemalloc;
// and no code changes, so `process.next` still leads to the originals.
#include "lifecycle/diversions/diversions.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>

#include "lifecycle/diversions/allocator_functions.hpp"
#include "lifecycle/diversions/elf_object.hpp"
#include "lifecycle/diversions/forwarders.hpp"
#include "lifecycle/diversions/rebinder.hpp"

namespace numatype::detail {
namespace {

/// The diverted functions to which a slot may already be bound.
class diversion_list {
 public:
  void add(const diversion& added) {
    if (size_ < entries_.size()) entries_[size_++] = added;
  }

  std::span<const diversion> entries() const { return {entries_.data(), size_}; }

 private:
  std::array<diversion, allocator_functions.size()> entries_;
  std::size_t size_ = 0;
};

bool is_glibc(const elf_object& object) { return object.defines("gnu_get_libc_version"); }

template <class Visit>
void for_each_function(const elf_object& allocator, Visit visit) {
  // glibc's reallocarray calls the interposer, and its symbol would cost a copy of one more page.
  const std::size_t spared = is_glibc(allocator) ? allocator.find_definition("reallocarray") : 0;
  for (const allocator_function& function : allocator_functions) {
    for (std::size_t index = 0; (index = allocator.find_definition(function.name, index)) != 0;) {
      const Elf64_Sym& symbol = allocator.symbol(index);
      // The value of an indirect function is its resolver.
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && index != spared) visit(function, symbol);
    }
  }
}

void divert_symbols(const elf_object& allocator, const elf_object& executable,
                    diversion_list& maybe_bound) {
  word first = ~word{0};
  word last = 0;
  for_each_function(allocator, [&](const allocator_function&, const Elf64_Sym& symbol) {
    first = std::min(first, reinterpret_cast<word>(&symbol));
    last = std::max(last, reinterpret_cast<word>(&symbol));
  });
  if (last == 0) return;

  elf_editor editor(allocator);
  editor.open(first, last + sizeof(Elf64_Sym));
  for_each_function(allocator, [&](const allocator_function& function, const Elf64_Sym& symbol) {
    const word original = allocator.base() + symbol.st_value;
    const word forwarder = forwarder_for(original, function.form);
    // The difference may wrap round, and so will the loader's sum.
    editor.write(reinterpret_cast<word>(&symbol.st_value), forwarder - allocator.base());
    // So far, every lookup has begun in the executable.
    if (!executable.defines(function.name)) maybe_bound.add({&function.name, original, forwarder});
  });
}

/// The allocators are those that a chain of RTLD_NEXT reaches: a profiler's wrapper, say, then
/// jemalloc, then glibc. One that comes after glibc is nobody's malloc.
void divert_allocators(diversion_list& maybe_bound) {
  std::optional<elf_object> executable;
  bool is_past_libc = false;
  bool has_tbb_proxy = false;
  elf_object::for_each([&](const elf_object& object) {
    if (!executable) {
      executable = object;
    } else if (!is_past_libc && object.defines("malloc")) {
      divert_symbols(object, *executable, maybe_bound);
      is_past_libc = is_glibc(object);
      has_tbb_proxy |= object.defines("__TBB_malloc_proxy");
    }
  });
  if (!has_tbb_proxy) return;
  // oneTBB keeps its allocator in one library, and its malloc in another.
  elf_object::for_each([&](const elf_object& object) {
    if (object.defines("scalable_malloc") && !object.defines("malloc")) {
      divert_symbols(object, *executable, maybe_bound);
    }
  });
}

}  // namespace

void divert_allocator_functions() noexcept {
  const int old_errno = errno;
  diversion_list maybe_bound;
  divert_allocators(maybe_bound);
  const rebinder slots(maybe_bound.entries());
  elf_object::for_each([&](const elf_object& object) { slots.rebind(object); });
  errno = old_errno;
}

}  // namespace numatype::detail
