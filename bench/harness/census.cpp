#include "harness/census.hpp"

#include <numaif.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <numatype.hpp>
#include <system_error>

namespace bench {
namespace {

int ask_kernel(void* page) {
  // move_pages disturbs nothing, but often has no answer for a page that AutoNUMA is sampling.
  int node = -1;
  if (move_pages(0, 1, &page, nullptr, &node, 0) == 0 && node >= 0) return node;
  if (get_mempolicy(&node, nullptr, 0, page, MPOL_F_NODE | MPOL_F_ADDR) == 0) return node;
  throw std::system_error(errno, std::generic_category(),
                          "--locality: the kernel does not say where pages are");
}

}  // namespace

double census::tally::percent() const {
  const std::uint64_t hundredths = bytes == 0 ? 10'000 : 10'000 * at_home / bytes;
  return static_cast<double>(hundredths) / 100;
}

census::tally& census::tally::operator+=(const tally& other) {
  bytes += other.bytes;
  at_home += other.at_home;
  return *this;
}

void census::begin_structure(int home) {
  structures_.push_back({home, numatype::physical_node(home), {}});
}

void census::add_block(const void* address, std::size_t size) {
  static const auto page_size = static_cast<std::uintptr_t>(getpagesize());
  structure& current = structures_.back();
  auto next = reinterpret_cast<std::uintptr_t>(address);
  for (const std::uintptr_t end = next + size; next < end;) {
    const std::uintptr_t page = next - (next % page_size);
    const std::uint64_t bytes = std::min(end, page + page_size) - next;
    current.counted += {bytes, node_of_page(page) == current.physical_home ? bytes : 0};
    next += bytes;
  }
}

int census::node_of_page(std::uintptr_t page) {
  const auto [entry, is_new] = page_nodes_.try_emplace(page);
  if (is_new) entry->second = ask_kernel(reinterpret_cast<void*>(page));
  return entry->second;
}

census::tally census::of_node(int home) const {
  tally sum;
  for (const structure& each : structures_) {
    if (each.home == home) sum += each.counted;
  }
  return sum;
}

census::tally census::total() const {
  tally sum;
  for (const structure& each : structures_) sum += each.counted;
  return sum;
}

double census::worst_percent() const {
  double worst = 100;
  for (const structure& each : structures_) worst = std::min(worst, each.counted.percent());
  return worst;
}

}  // namespace bench
