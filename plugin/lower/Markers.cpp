#include "lower/Markers.h"

#include "lower/Labels.h"
#include "lower/Link.h"

namespace numatype {
using namespace llvm;

/// With a suffix, a marker matches the same wildcards in a version script.
static StringRef suffixOf(Marker Kind) {
  constexpr StringLiteral Suffixes[] = {
      ".numatype_rewritten", ".numatype_asks_receiver", ".numatype_never_asks"};
  return Suffixes[static_cast<size_t>(Kind)];
}

/// A marker that only saves time is not worth a dynamic symbol. But gold does
/// not make a hidden one null if it is missing, so callers define it, weakly,
/// as 0.
static bool goesByValue(Marker Kind) { return Kind != Marker::Rewritten; }

static GlobalVariable &markerOf(GlobalValue &Callee, Marker Kind) {
  const std::string Name =
      (Callee.getName().split('@').first + suffixOf(Kind)).str();
  Module &M = *Callee.getParent();
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return *Known;
  auto &Symbol =
      *new GlobalVariable(M, Type::getInt8Ty(M.getContext()),
                          /*isConstant=*/true, GlobalValue::ExternalWeakLinkage,
                          /*Initializer=*/nullptr, Name);
  // Two libraries may define one function, but ASan allows no such variable.
  Symbol.setNoSanitizeMetadata();
  if (goesByValue(Kind)) {
    Symbol.setInitializer(Constant::getNullValue(Symbol.getValueType()));
    Symbol.setLinkage(GlobalValue::WeakAnyLinkage);
    Symbol.setVisibility(GlobalValue::HiddenVisibility);
  }
  return Symbol;
}

static void define(GlobalValue &F, Marker Kind) {
  GlobalVariable &Symbol = markerOf(F, Kind);
  Symbol.setInitializer(ConstantInt::get(Symbol.getValueType(), 1));
  if (F.hasExternalLinkage() || !goesByValue(Kind))
    Symbol.setLinkage(F.getLinkage());
  if (!goesByValue(Kind)) {
    Symbol.setDSOLocal(F.isDSOLocal());
    Symbol.setVisibility(F.getVisibility());
  }
  // It goes when the linker prefers another copy of an instantiation.
  Symbol.setComdat(F.getComdat());
}

bool isDefinedAsRewritten(GlobalValue &Callee) {
  return !markerOf(Callee, Marker::Rewritten).isDeclaration();
}

Value *hasMarker(IRBuilderBase &B, GlobalValue &Callee, Marker Kind) {
  GlobalVariable &Symbol = markerOf(Callee, Kind);
  if (!goesByValue(Kind))
    return B.CreateIsNotNull(&Symbol);
  return B.CreateIsNotNull(loadState(B, Symbol.getValueType(), &Symbol));
}

/// The standard library and C functions are nearly always prebuilt.
static bool isLikelyRewritten(const GlobalValue &Function) {
  StringRef Name = Function.getName();
  if (!Name.consume_front("_Z"))
    return false;
  return !Name.ltrim("NK").starts_with("S");
}

void defineMarkers(Module &M, const FirstAsked &Known) {
  // Most constructors are called by an alias.
  for (GlobalValue &Name : concat<GlobalValue>(M.functions(), M.aliases())) {
    const auto *F = dyn_cast_or_null<Function>(Name.getAliaseeObject());
    if (!F || F->isDeclaration() ||
        !(Name.hasExternalLinkage() || Name.hasWeakODRLinkage()))
      continue;
    if (F == &Name && isOnlyIfPrebuilt(F->getAttributes()))
      define(Name, Marker::Rewritten);
    if (!isLikelyRewritten(Name) || F->isInterposable())
      continue;
    if (Known.of(F).includes(Asked::receiverAmong(F->getAttributes())))
      define(Name, Marker::AsksReceiverFirst);
    if (Known.of(F) == Asked::everything())
      define(Name, Marker::NeverAsks);
  }
}

std::optional<Marker> markerThatSpares(const CallBase &Call) {
  const auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  if (!Callee || !Callee->isDeclarationForLinker() ||
      !isLikelyRewritten(*Callee))
    return std::nullopt;
  return isSparedByReceiver(Call) ? Marker::AsksReceiverFirst
                                  : Marker::NeverAsks;
}

} // namespace numatype
