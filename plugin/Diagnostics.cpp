#include "Diagnostics.h"

#include "ast/NumaTypes.h"

namespace numatype {
using namespace clang;

Severity Diagnostics::severityOf(Warning W) const {
  if (const auto Named = Chosen.Severities.find(W);
      Named != Chosen.Severities.end())
    return Named->second;
  if (Engine.getIgnoreAllWarnings())
    return Severity::Off;
  return Engine.getWarningsAsErrors() ? Severity::Error : Severity::Warn;
}

void Diagnostics::warn(Warning W, SourceLocation Where, const Twine &Message) {
  const Severity Level = severityOf(W);
  if (Level != Severity::Off)
    say(Level == Severity::Error ? DiagnosticsEngine::Error
                                 : DiagnosticsEngine::Warning,
        Where, Message + " [numatype-" + nameOf(W) + "]");
}

bool Diagnostics::error(SourceLocation Where, const Twine &Message) {
  return say(DiagnosticsEngine::Error, Where, Message);
}

void Diagnostics::note(SourceLocation Where, const Twine &Message) {
  say(DiagnosticsEngine::Note, Where, Message);
}

void Diagnostics::remark(SourceLocation Where, const Twine &Message) {
  say(DiagnosticsEngine::Remark, Where, Message);
}

bool Diagnostics::say(DiagnosticsEngine::Level Level, SourceLocation Where,
                      const Twine &Message) {
  if (!Said.insert((Twine(Where.getRawEncoding()) + Message).str()).second)
    return false;
  Engine.Report(Where, Engine.getCustomDiagID(Level, "%0")) << Message.str();
  return true;
}

std::string describeNode(int Node) {
  if (Node == AnyNode)
    return "on a node that is chosen at run time";
  return Node == Interleaved ? "interleaved"
                             : "on node " + std::to_string(Node);
}

} // namespace numatype
