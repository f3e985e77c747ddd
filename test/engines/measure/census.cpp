// Built without the plugin. Blocks are kept rather than freed, so that no address counts twice and
// every page is still there when the kernel is asked.
#include "census.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <linux/mempolicy.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>

namespace {

struct block {
  std::uintptr_t address;
  std::size_t size;
  const void* caller;
};

struct page {
  int node;  ///< Negative if it is not resident.
  int bound_to;
};

std::atomic<bool> counting;
std::atomic<std::size_t> kept_count;
block kept[1 << 20];

// A huge page would make bytes resident that nothing has written.
const int huge_pages_off = prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);

[[noreturn]] void stop(const char* why) {
  std::fprintf(stderr, "census: %s\n", why);
  std::abort();
}

page ask_kernel(std::uintptr_t address) {
  int node = -1, mode = 0;
  unsigned long nodes[16] = {};
  if (syscall(SYS_move_pages, 0, 1UL, &address, nullptr, &node, 0) != 0 ||
      syscall(SYS_get_mempolicy, &mode, nodes, CHAR_BIT * sizeof nodes, address, MPOL_F_ADDR) != 0)
    stop("the kernel will not say where a page is");
  return {node, mode == MPOL_DEFAULT ? unbound : std::countr_zero(nodes[0])};
}

std::string name_of(const void* code) {
  Dl_info found{};
  if (dladdr(code, &found) == 0) return "unknown code";
  if (found.dli_sname != nullptr) {
    const char* plain = abi::__cxa_demangle(found.dli_sname, nullptr, nullptr, nullptr);
    return plain != nullptr ? plain : found.dli_sname;
  }
  char offset[24];
  std::snprintf(offset, sizeof offset, "+%#tx",
                static_cast<const char*>(code) - static_cast<const char*>(found.dli_fbase));
  return std::string(found.dli_fname) + offset;
}

class tally {
 public:
  explicit tally(int node) : node_(node) {}

  void add(const block& each) {
    const std::uintptr_t end = each.address + each.size;
    miss* last = nullptr;
    for (std::uintptr_t at = each.address, next; at < end; at = next) {
      const std::uintptr_t start = at - at % page_size_;
      next = std::min(end, start + page_size_);
      const page& where = page_at(start);
      if (where.node < 0) continue;
      result_.bytes += next - at;
      if (where.bound_to == node_ && (node_ == unbound || where.node == node_)) {
        result_.bytes_in_place += next - at;
      } else {
        last = &misses_[{each.caller, where.bound_to}];
        last->bytes += next - at;
      }
    }
    if (last != nullptr) ++last->blocks;
  }

  census finish() {
    for (const auto& [key, sum] : misses_) {
      result_.misses.push_back({sum.bytes, sum.blocks, key.second, name_of(key.first)});
    }
    std::ranges::sort(result_.misses, std::greater(), &miss::bytes);
    return result_;
  }

 private:
  const page& page_at(std::uintptr_t start) {
    const auto [entry, is_new] = pages_.try_emplace(start);
    if (is_new) entry->second = ask_kernel(start);
    return entry->second;
  }

  const std::size_t page_size_ = getpagesize();
  int node_;
  census result_;
  std::map<std::uintptr_t, page> pages_;
  std::map<std::pair<const void*, int>, miss> misses_;
};

}  // namespace

bool keep_for_census(const void* block, std::size_t size, const void* caller) {
  if (!counting) return false;
  const std::size_t index = kept_count++;
  if (index >= std::size(kept)) stop("too many blocks");
  kept[index] = {reinterpret_cast<std::uintptr_t>(block), size, caller};
  return true;
}

census take_census(const std::function<void()>& destroy, int node) {
  if (huge_pages_off != 0) stop("huge pages cannot be turned off");
  kept_count = 0;
  counting = true;
  destroy();
  counting = false;

  tally sums(node);
  for (const block& each : std::span(kept, kept_count)) sums.add(each);
  return sums.finish();
}
