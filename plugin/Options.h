// The plugin's arguments, each given as -fplugin-arg-numatype-<argument>.

#ifndef NUMATYPE_PLUGIN_OPTIONS_H
#define NUMATYPE_PLUGIN_OPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"

#include <string>

namespace numatype {

enum class Warning { CrossNodeStore, MovedInMemory, EmbeddedTrivial };

/// The name in arguments, in messages and in the manual.
llvm::StringRef nameOf(Warning W);

enum class Severity { Off, Warn, Error };

enum class RewriteScope { Target, Closure };

struct Options {
  bool Report = false;
  bool Rehome = false;
  bool Profile = false;
  RewriteScope Scope = RewriteScope::Target;
  /// Only the warnings that an argument named.
  llvm::DenseMap<Warning, Severity> Severities;
};

llvm::Expected<Options> parseOptions(llvm::ArrayRef<std::string> Arguments);

} // namespace numatype

#endif
