#include "workloads/text.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstring>
#include <cwctype>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "harness/errors.hpp"
#include "workloads/zipfian.hpp"

namespace bench {
namespace {

std::string read_bytes(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  std::string bytes;
  std::array<char, 65'536> buffer{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw usage_error("cannot read '" + path + "': " + std::strerror(errno));
  }
  return bytes;
}

/// Nothing if `text` is not valid in the encoding `from`.
template <class Result, class Text>
std::optional<Result> transcode(Text& text, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  // No character of the input takes more than four bytes of the output.
  Result result(4 * text.size() / sizeof(typename Result::value_type), 0);
  char* in = reinterpret_cast<char*>(text.data());
  char* out = reinterpret_cast<char*>(result.data());
  std::size_t in_left = text.size() * sizeof(typename Text::value_type);
  std::size_t out_left = 4 * text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  result.resize(result.size() - (out_left / sizeof(typename Result::value_type)));
  return result;
}

std::optional<std::wstring> decode(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return transcode<std::wstring>(bytes, "UTF-16", "WCHAR_T");
  }
  if (auto text = transcode<std::wstring>(bytes, "UTF-8", "WCHAR_T")) return text;
  return transcode<std::wstring>(bytes, "WINDOWS-1252", "WCHAR_T");
}

/// Unicode's letters whatever the user's locale, or only ASCII's on a system with no locales.
locale_t letter_rules() {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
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
  const std::optional<std::wstring> text = decode(read_bytes(path));
  if (!text || text->find(L'\0') != std::wstring::npos) {
    throw usage_error("'" + path + "' is not text in an encoding known here; save it as UTF-8");
  }
  std::wstring words = words_of(*text);
  if (words.empty()) throw usage_error("'" + path + "' has no words");
  return transcode<std::string>(words, "WCHAR_T", "UTF-8").value();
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
