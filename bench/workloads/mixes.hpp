// The values of --w and --l: which operations a thread does, and how many of them on its own node.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

struct thread_mix {
  char letter;
  unsigned local_percent;
  unsigned thread_percent;
};

/// The local percentage of a value such as "80-20". Throws usage_error.
unsigned parse_local_share(const std::string& text);

/// Reads "D" with `local_remote`, which is "80-20" if empty, or "A-50-50-50,D-100-0-50" without it.
/// Throws usage_error.
std::vector<thread_mix> parse_mixes(const std::string& text, const std::string& local_remote);

/// The long form, however they were given.
std::string to_string(const std::vector<thread_mix>& mixes);

/// The mix of each thread. Throws usage_error if that would leave out a mix that has a share.
std::vector<thread_mix> deal_mixes(const std::vector<thread_mix>& mixes, std::uint64_t threads);

}  // namespace bench
