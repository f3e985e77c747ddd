#include "retype/Closure.h"

#include "ast/NumaTypes.h"
#include "retype/PlacedTypes.h"

namespace numatype {
using namespace clang;

QualType typeOfClass(const CXXRecordDecl &Class) {
  return Class.getASTContext().getTypeDeclType(
      static_cast<const TypeDecl *>(&Class));
}

Closure::Closure(const Unit &Code, ArrayRef<QualType> Roots) {
  for (const QualType Root : Roots)
    add(Root);
  for (size_t Next = 0; Next < Classes.size();) {
    while (Next < Classes.size())
      expand(*Classes[Next++]);
    for (const CXXRecordDecl *Derived : Code.classes())
      if (mayStandInForMember(*Derived))
        add(typeOfClass(*Derived));
  }
}

void Closure::add(QualType T) {
  const CXXRecordDecl *Class = leafOf(T)->getAsCXXRecordDecl();
  if (Class && !asNuma(Class))
    Classes.insert(Class->getCanonicalDecl());
}

void Closure::add(ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      add(Argument.getAsType());
    else if (Argument.getKind() == TemplateArgument::Pack)
      add(Argument.pack_elements());
  }
}

void Closure::expand(const CXXRecordDecl &Class) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class))
    add(Instance->getTemplateArgs().asArray());
  const CXXRecordDecl *Definition = Class.getDefinition();
  if (!Definition)
    return;
  for (const CXXBaseSpecifier &Base : Definition->bases())
    add(Base.getType());
  for (const FieldDecl *Field : Definition->fields())
    if (!isBorrowed(*Field))
      add(Field->getType());
}

bool Closure::mayStandInForMember(const CXXRecordDecl &Derived) const {
  return llvm::any_of(Derived.bases(), [&](const CXXBaseSpecifier &Base) {
    const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
    return Class->isPolymorphic() && contains(Class);
  });
}

bool Closure::contains(const CXXRecordDecl *Class) const {
  return Class && Classes.contains(Class->getCanonicalDecl());
}

bool Closure::contains(QualType T) const {
  return contains(leafOf(T)->getAsCXXRecordDecl());
}

SmallVector<const CXXRecordDecl *> Closure::definitions() const {
  SmallVector<const CXXRecordDecl *> Defined;
  for (const CXXRecordDecl *Class : Classes)
    if (const CXXRecordDecl *Definition = Class->getDefinition())
      Defined.push_back(Definition);
  return Defined;
}

} // namespace numatype
