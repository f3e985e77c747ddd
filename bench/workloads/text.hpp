// The histogram's input. Either way it is lower-case words in UTF-8, each followed by one space.
#pragma once

#include <cstdint>
#include <string>

#include "random.hpp"

namespace bench {

/// The words of a file in UTF-8, in UTF-16 with a byte-order mark, or else in Windows-1252. A word
/// is a run of letters and digits. Throws usage_error if the file cannot be read or has no words.
std::string read_words(const std::string& path);

/// `count` words, drawn from `vocabulary` different ones by Zipf's law.
std::string generate_words(std::uint64_t count, std::uint64_t vocabulary, random_stream random);

}  // namespace bench
