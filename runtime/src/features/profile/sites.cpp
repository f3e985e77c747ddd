#include "features/profile/sites.hpp"

#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "features/profile/profile.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"

namespace numatype::detail::profiling {
namespace {

/// Finds the entry that has `key`, or claims a free one and has `fill` write it. Entries below
/// `first` are never used.
template <class Entries, class Fill>
std::optional<std::size_t> intern(Entries& entries, std::size_t first, std::uint64_t key,
                                  Fill fill) {
  constexpr std::size_t most_probes = 256;
  key |= 1;
  for (std::size_t probe = 0; probe < most_probes; ++probe) {
    const std::size_t index = first + (key / 2 + probe) % (entries.size() - first);
    std::uint64_t present = entries[index].key;
    if (present == 0 && entries[index].key.compare_exchange_strong(present, key)) {
      fill(entries[index]);
      return index;
    }
    if (present == key) return index;
  }
  return std::nullopt;
}

std::uint64_t hash_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

/// The loader keeps a relative path as it was given.
void write_absolute(std::string_view path, std::span<char> out) {
  std::size_t length = 0;
  if (!path.starts_with('/') && getcwd(out.data(), out.size() - 1) != nullptr) {
    length = std::strlen(out.data());
    out[length++] = '/';
  }
  path.copy(out.data() + length, out.size() - length - 1);
}

/// Read at start-up: the program may lose /proc later.
constinit decltype(module::path) executable{};

std::optional<std::size_t> index_of(const elf_object& object) {
  const std::string_view path = object.path().empty() ? executable.data() : object.path();
  return intern(shared->modules, 0, hash_of(path),
                [&](module& added) { write_absolute(path, added.path); });
}

struct stack {
  decltype(site::frames) frames;
  std::size_t depth = 0;
  std::uintptr_t latest = 0;
  std::size_t steps = 0;
};

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* unwound) {
  constexpr std::size_t most_steps = 128;
  stack& found = *static_cast<stack*>(unwound);
  if (++found.steps > most_steps) return _URC_END_OF_STACK;
  // A return address may be on the line after its call.
  const std::uintptr_t call = _Unwind_GetIP(context) - 1;
  // However deep a recursion is, it is one site.
  if (std::exchange(found.latest, call) == call) return _URC_NO_REASON;

  const std::optional<elf_object> object = object_at(call);
  if (!object || object->holds(reinterpret_cast<std::uintptr_t>(&add_frame))) return _URC_NO_REASON;
  if (const auto module = index_of(*object)) {
    found.frames[found.depth++] = {*module, false, call - object->base()};
  }
  return found.depth < found.frames.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

site_index site_of(std::span<const frame> frames) {
  const auto key = hash_of({reinterpret_cast<const char*>(frames.data()), frames.size_bytes()});
  const auto fill = [&](site& added) {
    std::ranges::copy(frames, added.frames.begin());
    added.depth = frames.size();
  };
  return intern(shared->sites, static_site + 1, key, fill).value_or(unknown_site);
}

}  // namespace

void note_executable() noexcept {
  if (readlink("/proc/self/exe", executable.data(), executable.size() - 1) < 0) executable = {};
}

bool is_unwinder(const void* code) noexcept {
  const elf_object* object = initial_object_at(reinterpret_cast<std::uintptr_t>(code));
  return object != nullptr && !object->path().empty() && object->defines("_Unwind_Find_FDE");
}

site_index calling_site() noexcept {
  stack found;
  _Unwind_Backtrace(add_frame, &found);
  return site_of({found.frames.data(), found.depth});
}

site_index site_of_variable(std::uintptr_t address) noexcept {
  const std::optional<elf_object> object = object_at(address);
  const auto module = object ? index_of(*object) : std::nullopt;
  if (!module) return static_site;
  const frame variable{*module, true, address - object->base()};
  return site_of({&variable, 1});
}

}  // namespace numatype::detail::profiling
