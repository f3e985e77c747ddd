// Turns the options of `numatype run` into changes to a process. Makes no system call.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "machine.hpp"
#include "options.hpp"

namespace numatype::command {

struct memory_policy {
  int mode;  // as for set_mempolicy, with its flags
  std::vector<int> nodes;

  bool operator==(const memory_policy&) const = default;
};

using variables = std::map<std::string, std::string>;

/// What the command's own process would pass on to a child.
struct inheritance {
  memory_policy policy;
  variables environment;
  bool is_memory_limited = false;  // so tightly that padding which is never touched would matter
};

struct plan {
  std::optional<memory_policy> policy;
  std::vector<int> cpus;  // the process's affinity; none leaves it alone
  std::optional<bool> allow_huge_pages;
  variables environment;  // the ones that change
  words shortfalls;       // what was asked for and cannot be had
};

/// Plans all but the libraries to preload. `node` is given for an instance of `--per-node`.
plan make_plan(const run_options& options, const machine& host, const inheritance& inherited,
               std::optional<int> node = std::nullopt);

}  // namespace numatype::command
