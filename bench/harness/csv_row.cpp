#include "harness/csv_row.hpp"

#include <cmath>
#include <ctime>
#include <iomanip>
#include <numeric>
#include <sstream>

namespace bench {
namespace {

/// A file's name is a cell too. An apostrophe keeps a spreadsheet from calculating it, also one
/// that ends cells at semicolons. No number here is negative, so none gets one.
std::string escaped(std::string cell) {
  for (std::size_t at = cell.size(); at-- > 0;) {
    if (at > 0 && cell[at - 1] != ';') continue;
    const std::size_t first = cell.find_first_not_of(" \"", at);
    if (first != cell.npos && cell.find_first_of("=+-@", first) == first) cell.insert(at, "'");
  }
  if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
  std::ostringstream text;
  text << std::quoted(cell, '"', '"');
  return text.str();
}

}  // namespace

template <class Value>
void csv_row::add(const std::string& column, const Value& value) {
  std::ostringstream text;
  text << std::setprecision(12) << value;
  const char* separator = header_.empty() ? "" : ",";
  header_ += separator + column;
  values_ += separator + escaped(text.str());
}

csv_row::csv_row(const std::string& name, const settings& config, const description& subject,
                 double elapsed) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  add("date", std::put_time(&local, "%F"));
  add("time", std::put_time(&local, "%T"));
  add("DS_name", name);
  add("num_DS", subject.structures);
  add("num_threads", config.threads);
  add("th_config", config.thread_config);
  add("DS_config", config.data_config);
  add("elapsed", std::round(elapsed * 1e6) / 1e6);
  add("keyspace", subject.key_space);
  add("interval", config.interval);
  for (const auto& [column, value] : subject.own_columns) add(column, value);
}

void csv_row::add_operations(const std::vector<std::uint64_t>& by_node) {
  for (std::size_t node = 0; node < by_node.size(); ++node) {
    add("Op" + std::to_string(node), by_node[node]);
  }
  add("TotalOps", std::accumulate(by_node.begin(), by_node.end(), std::uint64_t{0}));
}

void csv_row::add_locality(const census& blocks, std::uint64_t nodes) {
  for (int node = 0; node < static_cast<int>(nodes); ++node) {
    add("Home" + std::to_string(node), blocks.of_node(node).percent());
  }
  add("TotalHome", blocks.total().percent());
  add("WorstHome", blocks.worst_percent());
}

}  // namespace bench
