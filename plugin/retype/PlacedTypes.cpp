#include "retype/PlacedTypes.h"

#include "ast/NumaTypes.h"

#include "clang/AST/Attr.h"

namespace numatype {
using namespace clang;

QualType leafOf(QualType T) {
  if (T->isPointerType() || T->isReferenceType())
    return leafOf(T->getPointeeType());
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return leafOf(Array->getElementType());
  return T;
}

/// `aligned` and `may_alias` live on a typedef, and reach code generation.
/// Rebuilding the type would drop them.
static bool hasAttributedTypedef(QualType T) {
  const auto *Alias = T->getAs<TypedefType>();
  return Alias && (Alias->getDecl()->hasAttr<AlignedAttr>() ||
                   Alias->getDecl()->hasAttr<MayAliasAttr>() ||
                   hasAttributedTypedef(Alias->desugar()));
}

QualType PlacedTypes::rewrite(QualType T, int Node) {
  if (hasAttributedTypedef(T) || nodeOf(T))
    return T;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
    return Context.getConstantArrayType(
        rewrite(Array->getElementType(), Node), Array->getSize(),
        /*SizeExpr=*/nullptr, ArraySizeModifier::Normal, /*IndexTypeQuals=*/0);
  if (T->isObjectPointerType())
    return Context.getQualifiedType(
        Context.getPointerType(rewritePointee(T->getPointeeType(), Node)),
        T.getQualifiers());
  return T->isRecordType() ? placed(T, Node) : T;
}

/// A number inside an object needs no type of its own; one on the heap does.
QualType PlacedTypes::rewritePointee(QualType T, int Node) {
  return T->isPointerType() || T->isArrayType() || hasAttributedTypedef(T)
             ? rewrite(T, Node)
             : placed(T, Node);
}

std::string spellNode(int Node) {
  if (Node == AnyNode)
    return "k";
  return Node == Interleaved ? "interleaved" : std::to_string(Node);
}

static std::string spell(StringRef Type, int Node) {
  return ("numa<" + Type + "," + spellNode(Node) + ">").str();
}

QualType PlacedTypes::placed(QualType T, int Node) {
  const QualType Bare = T.getUnqualifiedType();
  QualType &Known = Sugar[{Bare, Node}];
  if (Known.isNull()) {
    // A typedef prints as its name, and its name can be anything.
    auto *Alias =
        TypedefDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {},
                            &Context.Idents.get(spell(print(Bare), Node)),
                            Context.getTrivialTypeSourceInfo(Bare));
    Alias->setImplicit();
    Nodes[Alias] = Node;
    Known = Context.getTypeDeclType(static_cast<const TypeDecl *>(Alias));
  }
  return Context.getQualifiedType(Known, T.getQualifiers());
}

std::optional<int> PlacedTypes::nodeOf(QualType T) const {
  const QualType Leaf = leafOf(T);
  if (const auto *Alias = Leaf->getAs<TypedefType>())
    if (const auto Found = Nodes.find(Alias->getDecl()); Found != Nodes.end())
      return Found->second;
  const std::optional<NumaType> Numa = numaBehind(Leaf);
  return Numa ? std::optional(Numa->Node) : std::nullopt;
}

std::string PlacedTypes::print(QualType T) const {
  if (const std::optional<NumaType> Numa = asNuma(T);
      Numa && !T.hasQualifiers())
    return spell(print(Numa->Value), Numa->Node);
  if (T->isObjectPointerType() && !T.hasQualifiers() &&
      !T->getAs<TypedefType>() && !T->getPointeeType()->isArrayType())
    return print(T->getPointeeType()) + "*";
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  return T.getAsString(Policy);
}

} // namespace numatype
