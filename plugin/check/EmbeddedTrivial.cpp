// A numa<T,k> that can own memory but has no destructor, in a place where the
// plugin cannot tell when its life ends. Nothing records its node.

#include "ast/Layout.h"
#include "ast/Traversal.h"
#include "check/Checks.h"

namespace numatype {
using namespace clang;

/// These keep an element in a union, or inside a node of their own. A vector
/// or a smart pointer allocates the numa<> itself, which is then in its window.
static bool hidesElements(const NamedDecl &Container) {
  return isNamed(Container,
                 {"optional", "variant", "list", "forward_list", "set",
                  "multiset", "map", "multimap", "unordered_set",
                  "unordered_multiset", "unordered_map", "unordered_multimap"});
}

static std::optional<NumaType> untrackedIn(QualType T, bool IsEmbedded);

static std::optional<NumaType> untrackedIn(ArrayRef<TemplateArgument> Arguments,
                                           bool IsEmbedded) {
  for (const TemplateArgument &Argument : Arguments) {
    std::optional<NumaType> Found;
    if (Argument.getKind() == TemplateArgument::Type)
      Found = untrackedIn(Argument.getAsType(), IsEmbedded);
    else if (Argument.getKind() == TemplateArgument::Pack)
      Found = untrackedIn(Argument.pack_elements(), IsEmbedded);
    if (Found)
      return Found;
  }
  return std::nullopt;
}

static std::optional<NumaType> untrackedIn(QualType T, bool IsEmbedded) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
  if (const std::optional<NumaType> Numa = asNuma(Class))
    return IsEmbedded && cannotTrackItself(*Numa) ? Numa : std::nullopt;
  if (!Class || !Class->isInStdNamespace())
    return std::nullopt;
  if (!hidesElements(*Class) && !isNamed(*Class, {"array", "pair", "tuple"}))
    return std::nullopt;
  return untrackedIn(Class->getTemplateArgs().asArray(),
                     IsEmbedded || hidesElements(*Class));
}

static void checkDeclaration(const CheckContext &Check, const ValueDecl &D) {
  // The plugin sees where a variable ends, so it can track that itself.
  const std::optional<NumaType> Numa =
      untrackedIn(D.getType(), isa<FieldDecl>(D));
  if (!Numa)
    return;
  const std::string Value = Check.Types.print(Numa->Value);
  Check.Messages.warn(Warning::EmbeddedTrivial, D.getLocation(),
                      "what this '" + Value + "' allocates may not be " +
                          describeNode(Numa->Node) +
                          ", because it is embedded and has no destructor; "
                          "give '" +
                          Value + "' a destructor, or allocate it with new");
}

void checkEmbeddedTrivial(const CheckContext &Check) {
  for (const CXXRecordDecl *Class : Check.Code.classes())
    if (!isLibraryCode(*Class) && !Class->isLambda())
      for (const FieldDecl *Field : Class->fields())
        checkDeclaration(Check, *Field);
  for (Decl *Body : Check.Code.userBodies())
    forEachVariable(
        *Body, [&](VarDecl &Variable) { checkDeclaration(Check, Variable); });
}

} // namespace numatype
