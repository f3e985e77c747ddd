#include "profile/diagnosis.hpp"

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include <string_view>

namespace numatype::command {
namespace {

constexpr double negligible_share = 0.1;
constexpr double dominant_share = 0.8;

bool mentions(const stack& frames, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(frames, [&](const frame& each) {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return each.function.find(name) != std::string::npos;
    });
  });
}

bool has_main_user(const site_counts::loyalty& counted) {
  return share(counted.by_main_user, counted.misses) >= dominant_share;
}

}  // namespace

double share(std::uint64_t part, std::uint64_t whole) {
  return whole != 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

std::string name_of_node(int logical) {
  return logical == interleaved ? "interleaved" : "node " + std::to_string(logical);
}

bool names_its_node(const stack& frames) {
  const auto user = std::ranges::find_if_not(frames, is_library_frame);
  return mentions({frames.begin(), user}, {"NumaAllocator<", "numatype::detail::node_resource"});
}

std::string cure_for(const detail::profiling::stray_group& strays, const stack& frames) {
  if (frames.empty())
    return "None of these blocks was sampled. numatype::audit names their member.";
  if (strays.is_shared)
    return "Several nodes reach it. Give each a copy, or leave it if it is seldom used.";

  const auto user = std::ranges::find_if_not(frames, is_library_frame);
  const bool can_be_rehomed = mentions({frames.begin(), user}, {"basic_string<", "vector<"});
  const std::string origin = strays.lies_on != ordinary
                                 ? "It was made for " + name_of_node(strays.lies_on) + ", and "
                                 : "It was made for no placed owner, and ";
  if (can_be_rehomed) return origin + "moved in. Build it in place, copy it, or turn on REHOME.";
  if (user != frames.end() && user->address.module != frames.back().address.module) {
    return origin + "by a library. Make that call from a non-const method of the placed object, " +
           "or in a numatype::scope.";
  }
  return origin + "stored later. Allocate it in a method of its keeper, or in a numatype::scope.";
}

site_counts& site_counts::operator+=(const detail::profiling::site& more) {
  bytes += std::max<std::int64_t>(more.peak_bytes, 0);
  misses += more.misses;
  remote_misses += more.remote_misses;
  remote_uses += more.remote_uses;
  writes += more.writes;
  of_blocks.misses += more.of_blocks.misses;
  of_blocks.by_main_user += more.of_blocks.by_main_user;
  of_parts.misses += more.of_parts.misses;
  of_parts.by_main_user += more.of_parts.by_main_user;
  std::ranges::transform(misses_from, more.misses_from, misses_from.begin(), std::plus());
  return *this;
}

site_advice advice_for(const site_counts& counts) {
  if (share(counts.remote_misses, counts.misses) < negligible_share)
    return {"none", "It is near its users already."};

  const std::uint64_t uses = std::reduce(counts.misses_from.begin(), counts.misses_from.end());
  if (uses > counts.misses / 2 && share(counts.remote_uses, uses) < negligible_share)
    return {"none", "Once it is set up, it is near its users."};
  const auto busiest = std::ranges::max_element(counts.misses_from);
  if (share(*busiest, uses) >= dominant_share) {
    const std::string k = std::to_string(busiest - counts.misses_from.begin());
    return {"place", "Node " + k + " uses it. Put it in a numa<T, " + k + ">."};
  }
  if (counts.of_blocks.misses == 0 || has_main_user(counts.of_blocks))
    return {"place", "Each block has one node that uses it. Make its owner there, with make_on."};
  if (has_main_user(counts.of_parts))
    return {"stripe", "Each node uses a part. Allocate it with NumaAllocator<T, striped>."};
  if (share(counts.writes, uses) < negligible_share)
    return {"replicate",
            "Several nodes read it, and it is seldom written. Make it a replicated<T>."};
  return {"none", "Several nodes write to it, so no placement helps. Share less of it."};
}

site_advice advice_for_statics() {
  return {"none", "These small statics stay where they are first touched."};
}

}  // namespace numatype::command
