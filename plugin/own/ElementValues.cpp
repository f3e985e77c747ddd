// `rows[i] = compute(i)` allocates for that very element, if the elements are
// on different nodes. So does a local that is later moved there.

#include "ast/Elements.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "own/Rule.h"

namespace numatype {
using namespace clang;

Owners Rule::ofElement(const Destination &To, Stmt &Store, Stmt &Site,
                       Owner::Use When) {
  std::optional<Element> Found =
      To.Operand ? elementHolding(*To.Operand) : std::nullopt;
  if (To.Operand && To.Operand == receiverOf(Store).Node)
    if (const std::optional<Element> Appended = elementAppendedBy(Store))
      Found = Appended;
  if (!Found)
    return {};
  if (Found->Kind == Element::OfPerNode)
    return Owner::inPerNode(Found->Index, Site, When, Body, Alive);

  // A vector begins with the pointers to its first element and past its last.
  const ASTContext &Context = Body.paths().Context;
  const QualType Vector = objectType(*Found->Container);
  const std::optional<int64_t> First = firstPointerOffset(Context, Vector);
  MaybePath Path = Body.paths().of(*Found->Container);
  if (!First || !Path || !Path->Exact || Path->AfterLoad ||
      Path->Kind == AccessPath::NoRoot)
    return {};
  const int64_t Word =
      Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
  Path = loaded(shifted(Path, *First + (Found->Index ? 0 : Word)));
  if (!Found->Index)
    return ownersAt(Path, Site, When);
  return Owner::inArray(
      *Path, *Found->Index,
      Context.getTypeSizeInChars(stripedElementOf(Vector)).getQuantity(), Site,
      When, Body, Alive);
}

Owners Rule::ofLocalForElement(const ValueDecl &Local, Stmt &Site) {
  const Variables::Variable *Known = Body.variables().find(&Local);
  if (!Known)
    return {};
  const Variables::Use *Sole = nullptr;
  for (const Variables::Use &Each : Known->Uses) {
    if (Each.Out.To.IsGuess || Each.IsAddress)
      continue;
    if (Sole && Sole->At != Each.At)
      return {};
    Sole = &Each;
  }
  return Sole ? ofElement(Sole->Out.To, *Sole->At, Site, Owner::Later)
              : Owners();
}

} // namespace numatype
