#include "Options.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace numatype {
using namespace llvm;

static constexpr Warning AllWarnings[] = {
    Warning::CrossNodeStore, Warning::MovedInMemory, Warning::EmbeddedTrivial};

StringRef nameOf(Warning W) {
  switch (W) {
  case Warning::CrossNodeStore:
    return "cross-node-store";
  case Warning::MovedInMemory:
    return "moved-in-memory";
  case Warning::EmbeddedTrivial:
    return "embedded-trivial";
  }
  llvm_unreachable("unknown warning");
}

static bool setSeverity(Options &Parsed, StringRef Name, Severity Level) {
  const auto *Named =
      find_if(AllWarnings, [&](Warning W) { return nameOf(W) == Name; });
  if (Named == std::end(AllWarnings))
    return false;
  Parsed.Severities[*Named] = Level;
  return true;
}

static bool applyArgument(Options &Parsed, StringRef Argument) {
  if (Argument.consume_front("no-"))
    return setSeverity(Parsed, Argument, Severity::Off);
  if (Argument.consume_front("error="))
    return setSeverity(Parsed, Argument, Severity::Error);

  if (Argument == "report")
    Parsed.Report = true;
  else if (Argument == "rehome")
    Parsed.Rehome = true;
  else if (Argument == "profile")
    Parsed.Profile = true;
  else if (Argument == "scope=target")
    Parsed.Scope = RewriteScope::Target;
  else if (Argument == "scope=closure")
    Parsed.Scope = RewriteScope::Closure;
  else
    return false;
  return true;
}

Expected<Options> parseOptions(ArrayRef<std::string> Arguments) {
  Options Parsed;
  for (const std::string &Argument : Arguments)
    if (!applyArgument(Parsed, Argument))
      return createStringError(
          "unknown argument '-fplugin-arg-numatype-" + Argument +
          "'; the valid ones are profile, rehome, report, scope=target, "
          "scope=closure, no-<warning> and error=<warning>, where <warning> is "
          "one of " +
          join(map_to_vector(AllWarnings, nameOf), ", "));
  return Parsed;
}

} // namespace numatype
