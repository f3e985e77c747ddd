#include "ast/Unit.h"

#include "ast/Layout.h"
#include "ast/Operands.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

FunctionDecl *definitionOf(const FunctionDecl &Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function.hasBody(Definition) || Definition->isDependentContext() ||
      Definition->isImmediateFunction())
    return nullptr;
  return const_cast<FunctionDecl *>(Definition);
}

Unit::Unit(ASTContext &Context, ArrayRef<Decl *> Roots) : Context(Context) {
  for (Decl *Root : Roots)
    addRoot(*Root);
  for (size_t Next = 0; Next < Bodies.size(); ++Next) {
    const WorkingOn Crash(*Bodies[Next]);
    forEachNode(*Bodies[Next], [&](Stmt &S) { addMentionedBy(S); });
  }
}

SmallVector<Decl *> Unit::userBodies() const {
  SmallVector<Decl *> Users;
  llvm::copy_if(Bodies, std::back_inserter(Users),
                [](const Decl *Body) { return !isLibraryCode(*Body); });
  return Users;
}

template <class Range> void Unit::addAssertionsAmong(Range Declarations) {
  for (Decl *D : Declarations)
    if (isa<StaticAssertDecl>(D) && !isLibraryCode(*D))
      Assertions.insert(cast<StaticAssertDecl>(D));
}

void Unit::addRoot(Decl &D) {
  addAssertionsAmong(std::array{&D});
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D)) {
    for (Decl *Inner : cast<DeclContext>(D).decls())
      addRoot(*Inner);
    return;
  }
  if (!isa<FunctionDecl, VarDecl, CXXRecordDecl>(D) || D.isTemplated())
    return;
  if (auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
    // A class with a vtable is emitted for its key function alone.
    if (Class->hasDefinition() &&
        (Class->isDynamicClass() || !isLibraryCode(D)))
      addClass(Class);
    return;
  }
  auto *Function = dyn_cast<FunctionDecl>(&D);
  const bool IsWanted = (Function && Function->isTemplateInstantiation()) ||
                        !isLibraryCode(D) || Context.DeclMustBeEmitted(&D);
  if (IsWanted && Function)
    addFunction(Function);
  else if (IsWanted)
    addGlobal(cast<VarDecl>(D));
}

void Unit::addFunction(FunctionDecl *Function) {
  if (!Function || !Functions.insert(Function->getCanonicalDecl()))
    return;
  if (FunctionDecl *Definition = definitionOf(*Function))
    Bodies.insert(Definition);
  else if (Function->isImmediateFunction() && !Function->isTemplated())
    addMentionedInConstant(Function->getBody());
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    addClass(cast<CXXMethodDecl>(Function)->getParent());
}

void Unit::addGlobal(VarDecl &Variable) {
  VarDecl *Definition = Variable.getDefinition();
  if (Definition && Definition->isFileVarDecl() && Bodies.insert(Definition))
    addMentionedInConstant(*Definition);
}

void Unit::addClass(QualType T) {
  addClass(T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
}

/// Code generation calls destructors, and fills vtables, with no expression.
void Unit::addClass(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() ||
      !Classes.insert(Class->getDefinition()))
    return;
  Class = Class->getDefinition();
  if (!isLibraryCode(*Class))
    addAssertionsAmong(Class->decls());
  addFunction(Class->getDestructor());
  if (Class->isPolymorphic())
    for (CXXMethodDecl *Method : Class->methods())
      if (Method->isVirtual())
        addFunction(Method);
  for (const CXXBaseSpecifier &Base : Class->bases())
    addClass(Base.getType());
  for (const FieldDecl *Field : Class->fields())
    addClass(Field->getType());
}

static ValueDecl *declarationNamedBy(Stmt &S) {
  if (auto *Reference = dyn_cast<DeclRefExpr>(&S))
    return Reference->getDecl();
  if (auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->getMemberDecl();
  if (auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return Lambda->getCallOperator();
  return calleeOf(S);
}

void Unit::addDeclarations(DeclStmt &Declarations) {
  addAssertionsAmong(Declarations.decls());
  for (Decl *D : Declarations.decls())
    if (auto *Local = dyn_cast<VarDecl>(D))
      addMentionedInConstant(*Local);
}

/// A constant does not run, but may be a pointer to a function that does.
void Unit::addMentionedInConstant(Stmt *S) {
  if (!S)
    return;
  addMentionedBy(*S);
  forEachChild(*S, [&](StmtRef Child) { addMentionedInConstant(Child.Node); });
}

void Unit::addMentionedInConstant(VarDecl &Variable) {
  if (!StmtRef::ofInitialiser(Variable).Node &&
      holdsPointers(Variable.getType()))
    addMentionedInConstant(Variable.getInit());
}

void Unit::addMentionedBy(Stmt &S) {
  ValueDecl *Named = declarationNamedBy(S);
  if (auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    addGlobal(*Variable);
  else if (auto *Declarations = dyn_cast<DeclStmt>(&S))
    addDeclarations(*Declarations);
  else if (auto *Constant = dyn_cast<ConstantExpr>(&S))
    addMentionedInConstant(Constant->getSubExpr());
  else if (auto *Delete = dyn_cast<CXXDeleteExpr>(&S))
    addClass(Delete->getDestroyedType());
  else if (auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S))
    addClass(Temporary->getType());
  else
    addFunction(dyn_cast_or_null<FunctionDecl>(Named));
}

} // namespace numatype
