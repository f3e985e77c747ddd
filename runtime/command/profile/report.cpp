#include "profile/report.hpp"

#include <algorithm>
#include <numatype/abi.hpp>
#include <span>

#include "text.hpp"

namespace numatype::command {
namespace {

namespace profiling = detail::profiling;

constexpr std::uint64_t lines_per_traced_line = UINT64_MAX / detail::traced_line_bound + 1;

/// The program could write to the record, so no count in it is trusted.
template <class Array>
auto first(const Array& all, std::uint64_t count) {
  return std::span(all).first(std::min<std::size_t>(count, all.size()));
}

std::vector<code_address> addresses_of(const profiling::record& results, std::size_t index) {
  const profiling::site& site = results.sites[index % results.sites.size()];
  std::vector<code_address> addresses;
  for (const profiling::frame& each : first(site.frames, site.depth)) {
    const auto& path = results.modules[each.module % results.modules.size()].path;
    addresses.push_back(
        {{path.begin(), std::ranges::find(path, '\0')}, each.offset, each.is_variable != 0});
  }
  return addresses;
}

using stacks_by_site = std::map<std::size_t, stack>;

stacks_by_site name_sites(const profiling::record& results, const symboliser& symbolise) {
  stacks_by_site stacks;
  for (const profiling::node_scan& scan : results.scans)
    for (const profiling::stray_group& group : first(scan.groups, scan.group_count))
      stacks[group.site];
  for (std::size_t index = 0; results.modelled_nodes != 0 && index < results.sites.size(); ++index)
    if (results.sites[index].misses != 0) stacks[index];

  std::set<code_address> addresses;
  for (const auto& [index, frames] : stacks)
    for (const code_address& each : addresses_of(results, index)) addresses.insert(each);
  const std::map<code_address, stack> names = symbolise(addresses);
  for (auto& [index, frames] : stacks) {
    for (const code_address& each : addresses_of(results, index))
      frames.insert(frames.end(), names.at(each).begin(), names.at(each).end());
    frames = trimmed(frames);
  }
  return stacks;
}

/// Stacks that read alike are one: an unrolled loop makes several calls on one line.
std::string key_of(const stack& frames) {
  std::string key;
  for (const frame& each : frames) key += describe(each) + '\n';
  return key;
}

void add_strays(report& found, const profiling::record& results, const stacks_by_site& stacks) {
  std::map<int, node_bytes> nodes;
  std::map<std::tuple<int, std::string, std::string>, stray_stack> merged;
  for (int index = 0; const profiling::node_scan& scan : results.scans) {
    const int k = detail::is_logical_node(index) ? index : interleaved;
    ++index;
    nodes[k].placed += scan.placed_bytes;
    nodes[k].stray += scan.stray_bytes;
    if (scan.most_scanned < scan.most_held / 2) nodes[k].missed_peak = scan.most_held;
    for (const profiling::stray_group& group : first(scan.groups, scan.group_count)) {
      const stack& frames = stacks.at(group.site);
      if (group.lies_on != ordinary && names_its_node(frames)) {
        nodes[k].stray -= std::min(nodes[k].stray, group.bytes);
        nodes[group.lies_on].placed += group.bytes;
        continue;
      }
      const std::string cure = cure_for(group, frames);
      merged.try_emplace({k, cure, key_of(frames)}, stray_stack{k, 0, frames, cure})
          .first->second.bytes += group.bytes;
    }
  }
  for (const auto& [k, bytes] : nodes)
    if (bytes.placed + bytes.stray + bytes.missed_peak != 0)
      found.nodes.push_back({k, bytes.placed, bytes.stray, bytes.missed_peak});
  for (const auto& entry : merged) found.strays.push_back(entry.second);
  std::ranges::sort(found.strays, std::greater(), &stray_stack::bytes);
}

traffic_matrix matrix_of(const profiling::record& results) {
  const auto rows = first(results.misses, results.modelled_nodes);
  std::uint64_t all = 0;
  std::uint64_t local = 0;
  for (std::size_t from = 0; from < rows.size(); ++from) {
    for (const auto& count : rows[from]) all += count;
    local += rows[from][from];
  }
  traffic_matrix matrix{{}, all * lines_per_traced_line, share(all - local, all)};
  for (const auto& row : rows) {
    matrix.shares.emplace_back();
    for (const auto& count : first(row, rows.size()))
      matrix.shares.back().push_back(share(count, all));
  }
  return matrix;
}

void add_sites(report& found, const profiling::record& results, const stacks_by_site& stacks) {
  const stack of_statics{{.function = "(static data)", .file = {}, .address = {}}};
  std::map<std::string, std::pair<stack, site_counts>> merged;
  for (const auto& [index, named] : stacks) {
    const stack& frames = index == profiling::static_site ? of_statics : named;
    if (index == profiling::unknown_site || index >= results.sites.size()) continue;
    merged.try_emplace(key_of(frames), frames, site_counts{}).first->second.second +=
        results.sites[index];
  }
  for (const auto& [key, site] : merged) {
    const auto& [frames, counts] = site;
    if (counts.misses == 0) continue;
    const bool is_static = key == key_of(of_statics);
    found.sites.push_back({frames, counts.bytes, counts.misses * lines_per_traced_line,
                           counts.remote_misses * lines_per_traced_line,
                           is_static ? advice_for_statics() : advice_for(counts)});
  }
  std::ranges::sort(found.sites, std::greater(), [](const traffic_site& each) {
    return std::pair(each.remote_misses, each.misses);
  });
}

/// Semicolons part the frames, and a line break ends the stack.
std::string folded_line(const std::string& root, const stack& frames, std::uint64_t weight) {
  words names{root};
  const stack shown = users_frames(frames);
  for (auto each = shown.rbegin(); each != shown.rend(); ++each) {
    names.push_back(describe_briefly(*each));
    std::ranges::replace_if(names.back(), [](char c) { return c == ';' || c == '\n'; }, '_');
  }
  return weight != 0 ? join(names, ";") + " " + std::to_string(weight) + "\n" : "";
}

}  // namespace

report make_report(const profiling::record& results, const symboliser& symbolise) {
  const stacks_by_site stacks = name_sites(results, symbolise);
  report found;
  add_strays(found, results, stacks);
  if (results.modelled_nodes == 0) return found;
  found.traffic = matrix_of(results);
  add_sites(found, results, stacks);
  return found;
}

std::string as_folded_stacks(const report& found) {
  std::string text;
  for (const traffic_site& each : found.sites)
    text += folded_line("modelled remote misses", each.frames, each.remote_misses);
  if (!text.empty()) return text;
  for (const stray_stack& each : found.strays)
    text += folded_line("stray bytes of " + name_of_node(each.logical), each.frames, each.bytes);
  return text;
}

}  // namespace numatype::command
