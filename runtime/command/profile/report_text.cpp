#include <algorithm>
#include <iterator>

#include "profile/report.hpp"
#include "text.hpp"

namespace numatype::command {
namespace {

constexpr std::size_t most_stacks = 5;
constexpr std::size_t most_frames = 4;

std::string as_size(std::uint64_t bytes) {
  auto amount = static_cast<double>(bytes);
  if (amount < 1024) return std::to_string(bytes) + " B";
  for (const char* unit : {" KiB", " MiB"}) {
    amount /= 1024;
    if (amount < 1024) return with_decimals(amount, 1) + unit;
  }
  return with_decimals(amount / 1024, 1) + " GiB";
}

std::string as_percent(double part) { return with_decimals(100 * part, 1) + "%"; }

std::string show(const stack& frames) {
  stack shown = users_frames(frames);
  shown.resize(std::min(shown.size(), most_frames));
  std::string text;
  for (const frame& each : shown) text += "    " + describe_briefly(each) + "\n";
  return text;
}

std::string more_than_shown(std::size_t count) {
  if (count <= most_stacks) return {};
  return "\n--json lists " + std::to_string(count - most_stacks) + " more.\n";
}

std::string describe_strays(const report& found) {
  if (found.nodes.empty()) return "\nNothing was placed, so there are no strays.\n";
  std::vector<words> rows{{"Memory of", "placed", "stray", "in place"}};
  std::string warnings;
  for (const auto& [logical, placed, stray, missed_peak] : found.nodes) {
    rows.push_back({name_of_node(logical), as_size(placed), as_size(stray),
                    missed_peak != 0 ? "unknown" : as_percent(share(placed, placed + stray))});
    if (missed_peak == 0) continue;
    warnings += "No scan saw " + name_of_node(logical) + " near its peak of " +
                as_size(missed_peak) + ". A process may have been killed, or be running still.\n";
  }

  std::string text = "\n" + as_table(rows, "l") + warnings;
  for (std::size_t i = 0; i < std::min(found.strays.size(), most_stacks); ++i) {
    const stray_stack& each = found.strays[i];
    text += "\n" + as_size(each.bytes) + " stray from " + name_of_node(each.logical) + "\n" +
            show(each.frames) + "  " + each.cure + "\n";
  }
  return text + more_than_shown(found.strays.size());
}

std::string describe_matrix(const traffic_matrix& traffic) {
  std::vector<words> rows{{"Threads on"}};
  for (int node = 0; const std::vector<double>& shares : traffic.shares) {
    rows.front().push_back("to " + name_of_node(node));
    rows.push_back({name_of_node(node++)});
    std::ranges::transform(shares, std::back_inserter(rows.back()), as_percent);
  }
  return "\nModelled traffic: " + as_percent(traffic.remote_share) + " of " +
         with_decimals(static_cast<double>(traffic.misses) / 1e6, 1) +
         " million cache misses are remote.\n\n" + as_table(rows, "l");
}

std::string describe_sites(const report& found) {
  std::uint64_t all = 0;
  for (const traffic_site& each : found.sites) all += each.remote_misses;
  const auto matters = [&](const traffic_site& each) {
    return share(each.remote_misses, all) >= 0.01;
  };
  const std::size_t count = std::ranges::count_if(found.sites, matters);

  std::string text;
  for (std::size_t i = 0; i < std::min(count, most_stacks); ++i) {
    const traffic_site& each = found.sites[i];
    text += "\n" + as_percent(share(each.remote_misses, all)) +
            " of modelled remote misses: " + as_size(each.bytes) + ", " +
            as_percent(each.remote_share()) + " remote\n" + show(each.frames) +
            "  Advice: " + each.advice.action + ". " + each.advice.reason + "\n";
  }
  return text + more_than_shown(count);
}

}  // namespace

std::string as_text(const report& found) {
  const std::string strays = describe_strays(found);
  if (found.traffic) return strays + describe_matrix(*found.traffic) + describe_sites(found);
  return found.nodes.empty() ? strays + "To see what is worth placing, build with PROFILE.\n"
                             : strays;
}

}  // namespace numatype::command
