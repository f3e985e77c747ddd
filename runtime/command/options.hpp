// The options of `numatype run`, which are also what `numatype tune` varies.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "text.hpp"

namespace numatype::command {

/// An empty value leaves that setting as the process inherits it.
struct run_options {
  std::string affinity;
  std::string memory;
  std::string allocator;
  std::string huge_pages;
  std::string autonuma;
  std::string policy;

  bool operator==(const run_options&) const = default;
};

struct option {
  const char* flag;
  std::string run_options::* value;
  const char* choices;  // separated by '|'; N stands for a node
  const char* description;
};

inline constexpr std::array all_options{
    option{"--affinity", &run_options::affinity, "sparse|dense",
           "Pin each new thread and process: spread over the nodes, or fill one node first"},
    option{"--memory", &run_options::memory, "first-touch|local|interleave|preferred=N|bind=N",
           "Where new pages go; N is a physical node"},
    option{"--allocator", &run_options::allocator, "system|mimalloc|jemalloc|tbbmalloc|tcmalloc",
           "The malloc to use"},
    option{"--huge-pages", &run_options::huge_pages, "on|off", "Transparent huge pages"},
    option{"--autonuma", &run_options::autonuma, "on|off",
           "Whether the kernel moves pages towards the threads that use them"},
    option{"--policy", &run_options::policy, "bind|preferred|off|remote",
           "How a program that is built with numatype places its memory"},
};

/// Throws unless `value` is one of the option's choices.
void check_value(const option& checked, const std::string& value);

/// Why these options cannot go together, if they cannot.
std::optional<std::string> conflict_in(const run_options& options);

/// The N of "bind=N" or "preferred=N".
std::optional<int> node_in(std::string_view memory);

words as_arguments(const run_options& options);

}  // namespace numatype::command
