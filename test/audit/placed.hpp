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

/// The report with each run of spaces as one, and without the physical nodes of its findings, which
/// depend on the machine.
template <class T>
std::string audited(const T& object) {
  const numatype::audit_report report = numatype::audit(object);
  std::string text;
  for (const char c : report.text())
    if (c != ' ' || !text.ends_with(' ')) text += c;
  for (const std::string noun : {" block", " blocks"})
    for (std::size_t at = 0; (at = text.find(noun + " on node ", at)) != std::string::npos;)
      text.erase(at + noun.size(), text.find(" (", at) - at - noun.size());
  return text;
}
