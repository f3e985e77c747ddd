// Word counts: each thread counts its share of a text, and then the counts are merged in pairs.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "harness/harness.hpp"
#include "harness/partitioned.hpp"
#include "workloads/text.hpp"

namespace bench {
namespace {

struct options {
  std::string file;
  std::uint64_t words = 1'000'000;
  std::uint64_t vocabulary = 100'000;
  std::uint64_t top = 0;
};

struct share {
  std::string text;
  std::unordered_map<std::string, std::uint64_t> counts;

  /// Returns the number of words.
  std::uint64_t count() {
    counts.clear();
    std::uint64_t words = 0;
    for (std::size_t start = 0; start < text.size(); ++words) {
      const std::size_t end = text.find(' ', start);
      ++counts[text.substr(start, end - start)];
      start = end + 1;
    }
    return words;
  }

  void merge(const share& other) {
    for (const auto& [word, count] : other.counts) counts[word] += count;
  }

  void survey(census& blocks) const {
    blocks.add_elements(text);
    for (const auto& entry : counts) {
      blocks.add_object(entry);
      if (entry.first.size() > std::string().capacity()) blocks.add_elements(entry.first);
    }
  }
};

/// One of `count` nearly equal pieces, which end between words.
std::string_view piece_of(std::string_view text, std::uint64_t index, std::uint64_t count) {
  const auto start_of = [&](std::uint64_t piece) {
    const std::size_t rough = text.size() * piece / count;
    return rough == 0 ? 0 : text.find(' ', rough - 1) + 1;
  };
  return text.substr(start_of(index), start_of(index + 1) - start_of(index));
}

class histogram : public workload {
 public:
  histogram(const options& chosen, const settings& config, team& threads)
      : histogram(chosen, config, threads,
                  chosen.file.empty()
                      ? generate_words(chosen.words, chosen.vocabulary, random_stream(config.seed))
                      : read_words(chosen.file)) {}

  [[nodiscard]] description describe() const override {
    const bool generated = options_.file.empty();
    const std::string name = name_for_a_cell(options_.file);
    return {shares_.size(),
            generated ? options_.vocabulary : expected_.size(),
            {{"text", generated ? "generated" : name}, {"words", std::to_string(words_)}}};
  }

  void run(team& threads, double /*seconds*/) override {
    const std::uint64_t count = shares_.size();
    threads.each_part(count, [&](worker& self, std::uint64_t index) {
      self.operations += shares_[index].count();
    });
    for (std::uint64_t gap = 1; gap < count; gap *= 2) {
      threads.each_part(count - gap, [&](worker& /*self*/, std::uint64_t index) {
        if (index % (2 * gap) == 0) shares_[index].merge(shares_[index + gap]);
      });
    }
  }

  void check() const override {
    expect(shares_[0].counts == expected_, "the merged counts differ");
    print_top();
  }

  void survey(census& blocks) const override { shares_.survey(blocks); }

 private:
  histogram(options chosen, const settings& config, team& threads, const std::string& text)
      : options_(std::move(chosen)),
        shares_(config, threads, config.threads, [&](share& part, std::uint64_t index) {
          part.text = piece_of(text, index, config.threads);
        }) {
    std::istringstream stream(text);
    for (std::string word; stream >> word; ++words_) ++expected_[word];
  }

  void print_top() const {
    const auto& merged = shares_[0].counts;
    std::vector<std::pair<std::string, std::uint64_t>> top(std::min(options_.top, merged.size()));
    std::partial_sort_copy(merged.begin(), merged.end(), top.begin(), top.end(),
                           [](const auto& a, const auto& b) {
                             return a.second != b.second ? a.second > b.second : a.first < b.first;
                           });
    for (const auto& [word, count] : top) std::cerr << count << ' ' << word << '\n';
  }

  options options_;
  partitioned<share> shares_;
  std::uint64_t words_ = 0;
  std::unordered_map<std::string, std::uint64_t> expected_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("histogram", "Word counts, for each thread and then merged.");
  flags.add_text("-f,--file", options.file,
                 "A text file in UTF-8, of up to 1 GiB (default: generated text)");
  flags.add_count("--words", options.words, "Length of the generated text");
  flags.add_count("-k,--keys", options.vocabulary, "Vocabulary of the generated text");
  flags.add_count("--top", options.top, "Print this many commonest words on standard error");
  return bench::run_program<bench::histogram>(flags, argc, argv, options);
}
