#include "workloads/mixes.hpp"

#include <cctype>
#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

#include "harness/errors.hpp"

namespace bench {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (auto end = text.find(separator); end != text.npos; end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

/// Exactly `count` percentages, joined by hyphens.
std::optional<std::vector<unsigned>> percentages(std::string_view text, std::size_t count) {
  std::vector<unsigned> values;
  for (const std::string_view field : split(text, '-')) {
    const auto [end, error] =
        std::from_chars(field.data(), field.data() + field.size(), values.emplace_back());
    if (error != std::errc() || end != std::to_address(field.end()) || values.back() > 100)
      return std::nullopt;
  }
  if (values.size() != count) return std::nullopt;
  return values;
}

void require_hundred(unsigned sum, const std::string& what) {
  if (sum != 100) throw usage_error(what + " add up to " + std::to_string(sum) + ", not 100");
}

char parse_letter(std::string_view text) {
  const int letter = text.size() == 1 ? std::toupper(static_cast<unsigned char>(text[0])) : 0;
  if (letter < 'A' || letter > 'F') {
    throw usage_error("--w: '" + std::string(text) + "' is not one of the mixes A to F");
  }
  return static_cast<char>(letter);
}

thread_mix parse_long_form(std::string_view text) {
  const std::string quoted = "'" + std::string(text) + "'";
  const auto hyphen = text.find('-');
  const auto shares = hyphen == text.npos ? std::nullopt : percentages(text.substr(hyphen + 1), 3);
  if (!shares) {
    throw usage_error("--w: " + quoted + " is not MIX-LOCAL-REMOTE-THREADS, as in A-80-20-100");
  }
  require_hundred((*shares)[0] + (*shares)[1], "--w: the local and remote shares of " + quoted);
  return {parse_letter(text.substr(0, hyphen)), (*shares)[0], (*shares)[2]};
}

}  // namespace

unsigned parse_local_share(const std::string& text) {
  const auto shares = percentages(text, 2);
  if (!shares) throw usage_error("--l: '" + text + "' is not LOCAL-REMOTE, as in 80-20");
  require_hundred((*shares)[0] + (*shares)[1], "--l: the shares of '" + text + "'");
  return (*shares)[0];
}

std::vector<thread_mix> parse_mixes(const std::string& text, const std::string& local_remote) {
  if (text.find_first_of("-,") == std::string::npos) {
    const unsigned local = parse_local_share(local_remote.empty() ? "80-20" : local_remote);
    return {{parse_letter(text), local, 100}};
  }
  if (!local_remote.empty()) throw usage_error("--w=" + text + " has its own shares; drop --l");
  std::vector<thread_mix> mixes;
  unsigned sum = 0;
  for (const std::string_view field : split(text, ',')) {
    sum += mixes.emplace_back(parse_long_form(field)).thread_percent;
  }
  require_hundred(sum, "--w: the shares of threads in '" + text + "'");
  return mixes;
}

std::string to_string(const std::vector<thread_mix>& mixes) {
  std::string text;
  for (const thread_mix& mix : mixes) {
    if (!text.empty()) text += ',';
    text += mix.letter;
    for (const unsigned share : {mix.local_percent, 100 - mix.local_percent, mix.thread_percent}) {
      text += '-' + std::to_string(share);
    }
  }
  return text;
}

std::vector<thread_mix> deal_mixes(const std::vector<thread_mix>& mixes, std::uint64_t threads) {
  std::vector<thread_mix> dealt;
  unsigned percent = 0;
  for (const thread_mix& mix : mixes) {
    percent += mix.thread_percent;
    const std::uint64_t so_far = ((threads * percent) + 50) / 100;
    if (so_far == dealt.size() && mix.thread_percent > 0) {
      throw usage_error("--w: '" + to_string({mix}) + "' would get none of the " +
                        std::to_string(threads) + " threads; raise -t");
    }
    dealt.resize(so_far, mix);
  }
  return dealt;
}

}  // namespace bench
