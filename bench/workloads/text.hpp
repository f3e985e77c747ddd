// The histogram's input. Either way it is lower-case words in UTF-8, each followed by one space.
#pragma once

#include <cstdint>
#include <string>

#include "random.hpp"

namespace bench {

/// The words of a file in UTF-8. A word is a run of letters and digits. Throws usage_error if the
/// file cannot be read, is too large, is not UTF-8 or has no words.
std::string read_words(const std::string& path);

/// The file's name, with '?' for each control character and each byte that is not UTF-8.
std::string name_for_a_cell(const std::string& path);

/// `count` words, drawn from `vocabulary` different ones by Zipf's law.
std::string generate_words(std::uint64_t count, std::uint64_t vocabulary, random_stream random);

}  // namespace bench
