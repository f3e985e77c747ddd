// The standard containers, read as libstdc++ ("gnu") and libc++ ("llvm") lay them out.
#include <algorithm>
#include <array>

#include "base/shared_state.hpp"
#include "machine/mappings.hpp"
#include "walker.hpp"

namespace numatype::detail::auditing {
namespace {

constexpr const char* garbage = "not a live object";

template <std::size_t Count>
using words = std::array<std::uintptr_t, Count>;

const void* pointer_to(std::uintptr_t address) { return reinterpret_cast<const void*>(address); }

/// Too large to be readable, if it overflows.
std::size_t times(std::size_t count, std::size_t size) {
  std::size_t product = 0;
  return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

const shape raw_bytes{.kind = shape::plain, .may_own = false};

}  // namespace

void walker::walk_storage(const position& container, position at, const elements& held, int node) {
  const void* start = held.block.pointer();
  if (!memory_.is_readable(start, held.block.size)) return not_followed(at, "unreadable memory");
  const std::size_t skipped = distance(start, held.first);
  if (skipped > held.block.size || held.count > (held.block.size - skipped) / at.type->size)
    return not_followed(at, garbage);
  if (node == striped) return walk_stripes(container, at, held);

  at.object = start;
  at.node = node != ordinary ? node : owner_of_block(at);
  // A short string keeps its characters in itself.
  if (!holds(bytes_at(container.object, container.type->size), start))
    count(at, {held.block.begin, std::max<std::size_t>(held.block.size, 1)},
          block_ledger::contents::walked);
  if (!at.type->may_own) return;

  at.path = found_.paths.extend(at.path, "[*]");
  if (at.meaning == pointers::container_internals) at.meaning = pointers::owning;
  const std::size_t count =
      at.type->kind == shape::incomplete ? std::min<std::size_t>(held.count, 1) : held.count;
  for (std::size_t i = 0; i < count; ++i)
    visit_once(at.moved_to(offset_by(held.first, i * at.type->size), *at.type));
}

/// Each part is held to the node that its pages were given. Those that have none count as node 0's.
void walker::walk_stripes(const position& container, const position& at, const elements& held) {
  const auto node_at = [](std::uintptr_t address) {
    return node_of(pointer_to(address)).value_or(0);
  };
  const std::uintptr_t first = address_of(held.first);
  const std::uintptr_t last = first + held.count * at.type->size;
  for (std::uintptr_t begin = held.block.begin, end = 0; begin < held.block.end(); begin = end) {
    const int node = node_at(begin);
    end = round_up(begin + 1, page_size());
    while (end < held.block.end() && node_at(end) == node) end += page_size();
    end = std::min(end, held.block.end());
    const std::uintptr_t from = std::clamp(first, begin, end);
    const std::size_t count = (std::clamp(last, begin, end) - from) / at.type->size;
    walk_storage(container, at, {{begin, end - begin}, pointer_to(from), count}, node);
  }
}

void walker::walk_run(const position& container, const position& at, const elements& held) {
  if (held.block.begin != 0) walk_storage(container, at, held, container.type->storage_node);
}

void walker::walk_vector(const position& container, const position& at) {
  const auto [begin, end, limit] = load<words<3>>(at).value_or(words<3>{});
  if (end < begin || limit < end || (end - begin) % at.type->size != 0)
    return not_followed(at, garbage);
  if (limit != begin)
    walk_run(container, at,
             {{begin, limit - begin}, pointer_to(begin), (end - begin) / at.type->size});
}

void walker::walk_string(const position& container, const position& at, row_kind layout) {
  const auto [first, size, last] = load<words<3>>(at).value_or(words<3>{});
  const bool is_gnu = layout == row_kind::gnu_string;
  const bool is_short = is_gnu ? first == address_of(at.object) + 16 : first % 2 == 0;
  if (is_short) return;
  const std::uintptr_t data = is_gnu ? first : last;
  const std::size_t capacity = is_gnu ? last + 1 : first - 1;
  walk_run(container, at, {{data, times(capacity, at.type->size)}, pointer_to(data), size});
}

void walker::walk_bits(const position& container, const position& at, row_kind layout) {
  const bool is_gnu = layout == row_kind::gnu_bits;
  const std::uintptr_t begin = load<std::uintptr_t>(at).value_or(0);
  const std::uintptr_t limit = load<std::uintptr_t>(at, is_gnu ? 32 : 16).value_or(0);
  walk_run(container, at,
           {{begin, is_gnu ? limit - begin : times(limit, sizeof(void*))}, pointer_to(begin), 0});
}

void walker::walk_buckets(const position& container, const position& at, const row& part) {
  const std::uintptr_t first = load<std::uintptr_t>(at).value_or(0);
  const std::size_t count = load<std::size_t>(container, part.numbers[0]).value_or(0);
  walk_run(container, at.moved_to(at.object, raw_bytes),
           {{first, times(count, sizeof(void*))}, pointer_to(first), 0});
}

void walker::walk_gnu_deque(const position& container, const position& at) {
  struct iterator {
    std::uintptr_t current, first, last, slot;
  };
  struct deque {
    std::uintptr_t map, slots;
    iterator begin, end;
  };
  const auto [map, slots, begin, end] = load<deque>(at).value_or(deque{});
  if (map == 0) return;
  const address_range index{map, times(slots, sizeof(void*))};
  if (!memory_.is_readable(index.pointer(), index.size) || !index.contains(begin.slot) ||
      !index.contains(end.slot))
    return not_followed(at, garbage);
  walk_run(container, at.moved_to(at.object, raw_bytes), {index, index.pointer(), 0});

  const std::size_t chunk_size = std::max<std::size_t>(512 / at.type->size, 1) * at.type->size;
  for (std::uintptr_t slot = begin.slot; slot <= end.slot; slot += sizeof(void*)) {
    const std::uintptr_t chunk = memory_.load<std::uintptr_t>(pointer_to(slot)).value_or(0);
    const std::uintptr_t from = slot == begin.slot ? begin.current : chunk;
    const std::uintptr_t to = slot == end.slot ? end.current : chunk + chunk_size;
    walk_run(container, at, {{chunk, chunk_size}, pointer_to(from), (to - from) / at.type->size});
  }
}

void walker::walk_llvm_deque(const position& container, const position& at, const row& part) {
  const auto [map, begin, end, limit] = load<words<4>>(at).value_or(words<4>{});
  if (map == 0) return;
  const address_range index{map, limit - map};
  if (!memory_.is_readable(index.pointer(), index.size) || begin < map || limit < end)
    return not_followed(at, garbage);
  walk_run(container, at.moved_to(at.object, raw_bytes), {index, index.pointer(), 0});

  const std::size_t per_chunk = at.type->size < 256 ? 4096 / at.type->size : 16;
  std::size_t unused = load<std::size_t>(container, part.numbers[0]).value_or(0);
  std::size_t left = load<std::size_t>(container, part.numbers[1]).value_or(0);
  for (std::uintptr_t slot = begin; slot < end; slot += sizeof(void*)) {
    const std::uintptr_t chunk = memory_.load<std::uintptr_t>(pointer_to(slot)).value_or(0);
    const std::size_t skipped = std::min(unused, per_chunk);
    const std::size_t count = std::min(left, per_chunk - skipped);
    walk_run(
        container, at,
        {{chunk, per_chunk * at.type->size}, pointer_to(chunk + skipped * at.type->size), count});
    unused -= skipped;
    left -= count;
  }
}

/// A list, a tree or a hash table. A link ends at null, or at the container itself.
void walker::walk_nodes(const position& container, const position& at, const row& part) {
  const auto [link, other_link, header_size] = part.numbers;
  const std::size_t value = round_up(header_size, at.type->alignment);
  const std::size_t size = round_up(value + at.type->size, sizeof(void*));
  const address_range itself = bytes_at(container.object, container.type->size);

  // Another pointer may lead to this container too. Only within one walk is a repeat a cycle.
  address_set seen;
  constexpr std::size_t short_walk = 64;
  std::vector<const void*> waiting;
  const auto add = [&](std::optional<const void*> node) {
    if (node && *node != nullptr && !holds(itself, *node)) waiting.push_back(*node);
  };
  add(load<const void*>(at));
  for (std::size_t steps = 0; !waiting.empty(); ++steps) {
    const position node = at.moved_to(waiting.back(), *at.type);
    waiting.pop_back();
    if (address_of(node.object) % sizeof(void*) != 0 ||
        (steps >= short_walk && !seen.insert(node.object, 0)))
      return not_followed(at, garbage);
    walk_run(container, at, {bytes_at(node.object, size), offset_by(node.object, value), 1});
    add(load<const void*>(node, link));
    if (other_link != link) add(load<const void*>(node, other_link));
  }
}

}  // namespace numatype::detail::auditing
