#include "ast/StdBuffers.h"

#include "ast/Layout.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

namespace numatype {
using namespace clang;
using detail::part_kind;

const ClassTemplateSpecializationDecl *
asStdInstance(const CXXRecordDecl *Class, ArrayRef<StringRef> Names) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Instance || !Instance->isInStdNamespace() ||
      !isNamed(*Instance, Names) || !Instance->hasDefinition() ||
      Instance->isDependentType())
    return nullptr;
  const CXXRecordDecl *Pattern = Instance->getTemplateInstantiationPattern();
  const SourceManager &Sources = Instance->getASTContext().getSourceManager();
  return Pattern && Sources.isInSystemHeader(Pattern->getLocation()) ? Instance
                                                                     : nullptr;
}

template <class Member>
static const Member *findMember(const CXXRecordDecl &Class, StringRef Name) {
  for (const NamedDecl *Found :
       Class.lookup(&Class.getASTContext().Idents.get(Name)))
    if (isa<Member>(Found))
      return cast<Member>(Found);
  return nullptr;
}

static bool hasFieldAt(const CXXRecordDecl *Class, StringRef Name,
                       int64_t Offset) {
  const auto *Field = Class && Class->hasDefinition()
                          ? findMember<FieldDecl>(*Class, Name)
                          : nullptr;
  return Field && offsetOf(*Field) == Offset;
}

static bool derivesFrom(const CXXRecordDecl &Class, StringRef Name) {
  return Class.getNumBases() == 1 &&
         isNamed(*Class.bases_begin()->getType()->getAsCXXRecordDecl(), Name);
}

static int64_t bytesIn(const CXXRecordDecl &Class) {
  const ASTContext &Context = Class.getASTContext();
  return Context.getASTRecordLayout(&Class).getSize().getQuantity();
}

static std::optional<part_kind> stringKind(const CXXRecordDecl &Class) {
  if (bytesIn(Class) == 32 && hasFieldAt(&Class, "_M_string_length", 8))
    return part_kind::gnu_string;
  if (bytesIn(Class) == 24 &&
      hasFieldAt(findMember<CXXRecordDecl>(Class, "__long"), "__data_", 16))
    return part_kind::llvm_string;
  return std::nullopt;
}

static std::optional<part_kind> vectorKind(const CXXRecordDecl &Class,
                                           QualType Element) {
  if (bytesIn(Class) == 40 && derivesFrom(Class, "_Bvector_base"))
    return part_kind::gnu_bits;
  if (bytesIn(Class) != 24)
    return std::nullopt;
  if (derivesFrom(Class, "_Vector_base") || hasFieldAt(&Class, "__end_", 8))
    return part_kind::vector;
  if (Element->isBooleanType() && hasFieldAt(&Class, "__size_", 8))
    return part_kind::llvm_bits;
  return std::nullopt;
}

std::optional<StdBuffer> asStdBuffer(const CXXRecordDecl *Class) {
  const auto *Instance = asStdInstance(Class, {"basic_string", "vector"});
  if (!Instance || Class->getASTContext().getTargetInfo().isBigEndian())
    return std::nullopt;
  const ArrayRef<TemplateArgument> Arguments =
      Instance->getTemplateArgs().asArray();
  const QualType Element = Arguments.front().getAsType();
  if (Element->isIncompleteType() ||
      !asStdInstance(Arguments.back().getAsType()->getAsCXXRecordDecl(),
                     {"allocator"}))
    return std::nullopt;
  const std::optional<part_kind> Kind = isNamed(*Class, {"vector"})
                                            ? vectorKind(*Class, Element)
                                            : stringKind(*Class);
  if (!Kind)
    return std::nullopt;
  return StdBuffer{*Kind, Element};
}

QualType optionalValue(const CXXRecordDecl *Class) {
  const auto *Instance = asStdInstance(Class, {"optional"});
  if (!Instance)
    return {};
  const QualType Value = Instance->getTemplateArgs()[0].getAsType();
  if (!Value->isRecordType())
    return {};
  const TypeInfoChars Info = Class->getASTContext().getTypeInfoInChars(Value);
  return bytesIn(*Class) == (Info.Width + Info.Align).getQuantity()
             ? Value
             : QualType();
}

} // namespace numatype
