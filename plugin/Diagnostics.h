// Messages to the user.

#ifndef NUMATYPE_PLUGIN_DIAGNOSTICS_H
#define NUMATYPE_PLUGIN_DIAGNOSTICS_H

#include "Options.h"

#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/StringSet.h"

namespace numatype {

/// Says each thing once, however many instantiations of a template share it.
class Diagnostics {
public:
  Diagnostics(clang::DiagnosticsEngine &Engine, const Options &Chosen)
      : Engine(Engine), Chosen(Chosen) {}

  /// Obeys the plugin's arguments first, then -w and -Werror.
  void warn(Warning W, clang::SourceLocation Where, const llvm::Twine &Message);

  /// Returns whether the error is new, and so may be followed by a note.
  bool error(clang::SourceLocation Where, const llvm::Twine &Message);
  void note(clang::SourceLocation Where, const llvm::Twine &Message);
  void remark(clang::SourceLocation Where, const llvm::Twine &Message);

private:
  Severity severityOf(Warning W) const;
  bool say(clang::DiagnosticsEngine::Level Level, clang::SourceLocation Where,
           const llvm::Twine &Message);

  clang::DiagnosticsEngine &Engine;
  const Options &Chosen;
  llvm::StringSet<> Said;
};

/// "on node 2", or "interleaved".
std::string describeNode(int Node);

} // namespace numatype

#endif
