#include "workloads/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstring>
#include <cwctype>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "harness/errors.hpp"
#include "workloads/zipfian.hpp"

namespace bench {
namespace {

constexpr std::uintmax_t most_bytes = 1 << 30;

std::string read_bytes(const std::string& path) {
  const auto refuse_beyond_limit = [&](std::uintmax_t size) {
    if (size > most_bytes) throw usage_error("'" + path + "' is larger than the limit of 1 GiB");
  };
  std::error_code has_no_size;  // as a pipe, which is measured as it is read
  if (const auto size = std::filesystem::file_size(path, has_no_size); !has_no_size) {
    refuse_beyond_limit(size);
  }

  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 65'536> buffer{};
  while (file.read(buffer.data(), buffer.size()).gcount() > 0) {
    refuse_beyond_limit(bytes.size() + file.gcount());
    bytes.append(buffer.data(), file.gcount());
  }
  if (!file.eof()) throw usage_error("cannot read '" + path + "': " + std::strerror(errno));
  return bytes;
}

/// Converts up to the first fault, and takes what it has converted off `text`.
template <class Result, class Character>
Result transcode(std::basic_string_view<Character>& text, const char* from, const char* to) {
  using unit = Result::value_type;
  // No character of the input takes more than four bytes of the output.
  Result result(4 * text.size() / sizeof(unit), 0);
  char* in = reinterpret_cast<char*>(const_cast<Character*>(text.data()));
  char* out = reinterpret_cast<char*>(result.data());
  std::size_t in_left = text.size() * sizeof(Character);
  std::size_t out_left = 4 * text.size();
  iconv_t converter = iconv_open(to, from);
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.remove_prefix(text.size() - (in_left / sizeof(Character)));
  result.resize(result.size() - (out_left / sizeof(unit)));
  return result;
}

std::wstring read_text(const std::string& path) {
  const std::string bytes = read_bytes(path);
  std::string_view rest = bytes;
  std::wstring text = transcode<std::wstring>(rest, "UTF-8", "WCHAR_T");
  const auto end = std::ranges::find(text, L'\0');
  if (rest.empty() && end == text.end()) return text;
  const auto line = std::count(text.begin(), end, L'\n') + 1;
  throw usage_error("'" + path + "' is not UTF-8 text, at line " + std::to_string(line) +
                    "; save it as UTF-8");
}

/// Unicode's letters, whatever the user's locale.
locale_t letter_rules() {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  // The guest has no locales, and there only ASCII has letters.
  static const locale_t ascii = newlocale(LC_CTYPE_MASK, "C", nullptr);
  return unicode != nullptr ? unicode : ascii;
}

/// Without the terminal colour codes at its start, whose digits and letters are not words.
std::wstring_view after_colour_codes(std::wstring_view text) {
  while (text.starts_with(L"\033[")) {
    const std::size_t last = text.find_first_not_of(L"0123456789;", 2);
    text.remove_prefix(last == std::wstring_view::npos ? text.size() : last + 1);
  }
  return text;
}

std::wstring words_of(std::wstring_view text) {
  const locale_t rules = letter_rules();
  const wctype_t accent = wctype_l("combining", rules);
  std::wstring words;
  const auto end_word = [&] {
    if (!words.empty() && words.back() != L' ') words += L' ';
  };
  for (text = after_colour_codes(text); !text.empty(); text = after_colour_codes(text.substr(1))) {
    const wchar_t each = text.front();
    if (iswalnum_l(each, rules) != 0 || iswctype_l(each, accent, rules) != 0) {
      words += static_cast<wchar_t>(towlower_l(each, rules));
    } else {
      end_word();
    }
  }
  end_word();
  return words;
}

}  // namespace

std::string read_words(const std::string& path) {
  const std::wstring words = words_of(read_text(path));
  if (words.empty()) throw usage_error("'" + path + "' has no words");
  std::wstring_view rest = words;
  return transcode<std::string>(rest, "WCHAR_T", "UTF-8");
}

std::string name_for_a_cell(const std::string& path) {
  std::string name = std::filesystem::path(path).filename();
  std::ranges::replace_if(name, [](unsigned char each) { return each < ' '; }, '?');
  for (std::string_view rest = name;; name[name.size() - rest.size()] = '?') {
    transcode<std::wstring>(rest, "UTF-8", "WCHAR_T");
    if (rest.empty()) return name;
  }
}

std::string generate_words(std::uint64_t count, std::uint64_t vocabulary, random_stream random) {
  constexpr std::uint64_t letters = 26;
  const zipfian popularity(vocabulary, 0.99);
  std::string text;
  for (std::uint64_t i = 0; i < count; ++i) {
    // Each rank has its own spelling, and rarer words are longer.
    for (std::uint64_t rest = popularity.rank(random) + 1; rest > 0; rest = (rest - 1) / letters) {
      text += static_cast<char>('a' + ((rest - 1) % letters));
    }
    text += ' ';
  }
  return text;
}

}  // namespace bench
