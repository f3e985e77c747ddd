// numatype::stats(), and the report at exit.
#include <algorithm>
#include <cstdio>
#include <numatype/stats.hpp>

#include "base/malloc_vector.hpp"
#include "base/messages.hpp"
#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "heap/windows.hpp"
#include "machine/mappings.hpp"
#include "machine/page_locations.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

using entry_list = malloc_vector<usage::entry>;

void count_page(int k, int physical, entry_list& entries) {
  auto found = std::find_if(entries.begin(), entries.end(), [&](const usage::entry& entry) {
    return entry.physical_node >= physical;
  });
  if (found == entries.end() || found->physical_node != physical) {
    found = entries.insert(found, {k, physical, 0});
  }
  found->resident_bytes += page_size();
}

entry_list measure(slot window) {
  entry_list entries;
  const auto count_pages = [&](address_range mapping) {
    resident_pages walk(mapping);
    for (auto pages = walk.next_batch(); !pages.empty(); pages = walk.next_batch()) {
      const batch_nodes nodes = locate(pages);
      for (const int physical : std::span(nodes).first(pages.size())) {
        if (physical != no_node) count_page(node_of_slot(window), physical, entries);
      }
    }
  };
  for_each_mapping(window, count_pages);
  for_each_placed_mapping(all_addresses, [&](address_range mapping, slot place) {
    if (place == window) count_pages(mapping);
  });
  return entries;
}

entry_list measure_all() {
  entry_list entries;
  for (slot window = 1; window < slot_count; ++window) {
    for (const usage::entry& entry : measure(window)) entries.push_back(entry);
  }
  return entries;
}

[[gnu::destructor]] void report_at_exit() {
  if (!process_settings().report) return;
  const runtime_section section;
  const entry_list entries = measure_all();
  if (entries.empty()) say("no placed memory is resident");
  for (const usage::entry& entry : entries) say("%s", describe(entry).text);
}

}  // namespace

std::size_t read_usage(usage::entry* entries, std::size_t capacity) noexcept {
  const runtime_section section;
  const entry_list measured = measure_all();
  std::copy_n(measured.begin(), std::min(capacity, measured.size()), entries);
  return measured.size();
}

usage_line describe(const usage::entry& entry) noexcept {
  message text;
  if (entry.logical_node == interleaved) {
    text.append("interleaved: ");
  } else {
    text.append("logical node %d: ", entry.logical_node);
  }
  if (entry.resident_bytes < mebibyte) {
    text.append("%zu KiB", entry.resident_bytes / 1024);
  } else {
    text.append("%.1f MiB", static_cast<double>(entry.resident_bytes) / mebibyte);
  }
  if (entry.physical_node == unknown_node) {
    text.append(" on an unknown physical node");
  } else {
    text.append(" on physical node %d", entry.physical_node);
  }
  usage_line line{};
  std::snprintf(line.text, sizeof line.text, "%s", text.c_str());
  return line;
}

}  // namespace numatype::detail
