#include "findings.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include <numatype/nodes.hpp>

namespace numatype::detail::auditing {
namespace {

struct line {
  std::string path;
  std::string remark;
  std::size_t bytes = 0;
};

std::string counted(std::size_t count, const std::string& noun) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits + " " + noun + (count == 1 ? "" : "s");
}

std::string bytes_in_blocks(const amount& some) {
  return counted(some.bytes, "byte") + " in " + counted(some.blocks, "block");
}

/// Rounds down, so that 100% means all.
std::string percentage(std::size_t part, std::size_t whole) {
  if (part == whole) return "100%";
  const std::size_t tenths = part * 1000 / whole;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "%";
}

std::string on_node(int node) {
  return node == interleaved ? "interleaved" : "on node " + std::to_string(node);
}

std::string cause(const misplacement& found) {
  if (found.window == ordinary) return "ordinary heap";
  if (found.window == found.expected) return "the kernel put it there";
  if (found.window == interleaved) return "interleaved";
  return "placed for logical node " + std::to_string(found.window);
}

std::string whereabouts(const misplacement& found, int root_node) {
  std::string text = found.physical == misplacement::unknown ? "" : " " + on_node(found.physical);
  text += " (" + cause(found) + ")";
  if (found.expected != root_node) text += ", owner " + on_node(found.expected);
  return text;
}

/// Most bytes first. Paths that read alike share a line.
std::vector<line> misplaced_lines(const findings& found, int root_node) {
  std::map<std::pair<std::string, std::string>, amount> merged;
  for (const auto& [key, some] : found.misplaced)
    merged[{found.paths.text(key.first), whereabouts(key.second, root_node)}] += some;

  std::vector<line> lines;
  lines.reserve(merged.size());
  for (const auto& [key, some] : merged)
    lines.push_back({key.first, bytes_in_blocks(some) + key.second, some.bytes});
  std::ranges::sort(lines, [](const line& a, const line& b) {
    return std::tie(b.bytes, a.path, a.remark) < std::tie(a.bytes, b.path, b.remark);
  });
  return lines;
}

/// A share of a part would be taken for a share of the whole, so an incomplete audit gives none.
std::string verdict(const findings& found, std::size_t gaps) {
  const amount all = found.checked, wrong = found.all_misplaced();
  if (gaps > 0) {
    return "incomplete, " + counted(gaps, "member") + " not followed; " +
           (wrong.blocks + wrong.bytes == 0 ? "nothing" : bytes_in_blocks(wrong)) +
           " misplaced among " + bytes_in_blocks(all);
  }
  if (all.blocks == 0) return "no blocks";
  return percentage(all.blocks - wrong.blocks, all.blocks) + " of " + counted(all.blocks, "block") +
         " in place, " + percentage(all.bytes - wrong.bytes, all.bytes) + " of " +
         counted(all.bytes, "byte");
}

std::string headline(const findings& found, int node, std::size_t gaps) {
  if (!found.has_placed_part) {
    return " is not placed: " + bytes_in_blocks(found.unplaced) + " on the ordinary heap" +
           (gaps > 0 ? "; incomplete, " + counted(gaps, "member") + " not followed" : "");
  }
  return (node == ordinary ? "'s placed parts" : " " + on_node(node)) + ": " + verdict(found, gaps);
}

}  // namespace

amount findings::all_misplaced() const {
  amount total;
  for (const auto& entry : misplaced) total += entry.second;
  return total;
}

std::string findings::text(std::string_view type, int node) const {
  std::map<std::string, std::set<std::string_view>> gaps;
  for (const auto& [path, reason] : not_followed) gaps[paths.text(path)].insert(reason);

  std::vector<line> lines = misplaced_lines(*this, node);
  for (const auto& [path, reasons] : gaps)
    for (const std::string_view reason : reasons)
      lines.push_back({path, "not followed (" + std::string(reason) + ")"});
  std::size_t width = 0;
  for (const line& each : lines) width = std::max(width, each.path.size());

  std::string text = std::string(type) + headline(*this, node, gaps.size());
  for (const line& each : lines)
    text += "\n  " + each.path + std::string(width + 3 - each.path.size(), ' ') + each.remark;
  if (kernel_refused)
    text += "\n  The kernel will not say where pages are, so only addresses were checked.";
  return text;
}

}  // namespace numatype::detail::auditing
