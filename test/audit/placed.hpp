#pragma once

#include <memory>
#include <numatype.hpp>
#include <string>

/// Too long to be stored inside a string.
inline std::string long_text() { return std::string(100, 'x'); }

/// A T on logical node 1, with all that `fill` allocates.
template <class T, class Fill>
std::unique_ptr<T> placed(Fill fill) {
  std::unique_ptr<T> object = numatype::make_on<T>(1);
  const numatype::scope on(1);
  fill(*object);
  return object;
}

/// A report without its sizes, which depend on the standard library, and with each run of spaces as
/// one. The physical nodes of its findings go too, since they depend on the machine.
inline std::string blocks_only(const numatype::audit_report& report) {
  std::string text;
  for (const char c : report.text())
    if (c != ' ' || !text.ends_with(' ')) text += c;
  for (const std::string noun : {" block", " blocks"})
    for (std::size_t at = 0; (at = text.find(noun + " on node ", at)) != std::string::npos;)
      text.erase(at + noun.size(), text.find(" (", at) - at - noun.size());
  if (const std::size_t at = text.find(" in place, "); at != std::string::npos)
    text.erase(text.find(',', at), text.find('\n') - text.find(',', at));
  for (std::size_t at = 0; (at = text.find(" byte")) != std::string::npos;) {
    const std::size_t number = text.rfind(' ', at - 1);
    text.erase(number, text.find(" in ", at) + 3 - number);
  }
  return text;
}

template <class T>
std::string audited(const T& object) {
  return blocks_only(numatype::audit(object));
}
