#include "analyse/Transfers.h"

#include "analyse/Accessors.h"
#include "ast/Layout.h"
#include "ast/Traversal.h"

#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

bool Transfer::goesToBorrowedMember() const {
  Expr *E = Destination->IgnoreParenImpCasts();
  if (auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    E = Element->getBase()->IgnoreParenImpCasts();
  else if (auto *Element = dyn_cast<CXXOperatorCallExpr>(E);
           Element && Element->getOperator() == OO_Subscript)
    E = Element->getArg(0)->IgnoreParenImpCasts();
  const auto *Field =
      dyn_cast_or_null<FieldDecl>(E->getReferencedDeclOfCallee());
  return Field && isa<MemberExpr>(E) && isBorrowed(*Field);
}

std::optional<Assignment> asAssignment(Stmt &S) {
  if (auto *Builtin = dyn_cast<BinaryOperator>(&S))
    if (Builtin->isAssignmentOp())
      return Assignment{Builtin->getLHS(), Builtin->getRHS()};
  if (auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&S))
    if (Overloaded->isAssignmentOp())
      return Assignment{Overloaded->getArg(0), Overloaded->getArg(1)};
  return std::nullopt;
}

bool isTemporary(const Expr &E) {
  const Expr *Bare = E.IgnoreParens();
  while (Bare->isGLValue() && isa<ImplicitCastExpr>(Bare))
    Bare = cast<ImplicitCastExpr>(Bare)->getSubExpr()->IgnoreParens();
  return Bare->isPRValue() || isa<MaterializeTemporaryExpr>(Bare);
}

static bool isMovedFrom(const Expr &E) {
  return E.isXValue() && !isTemporary(E);
}

/// Moving anything else only copies it.
static bool ownsMemory(QualType T) {
  return T.isDestructedType() && !T.isConstQualified();
}

static bool pointsToConst(const Expr &E) {
  return E.getType()->isPointerType() &&
         E.getType()->getPointeeType().isConstQualified();
}

static bool isMaker(const FunctionDecl *Function) {
  return Function && Function->isInStdNamespace() &&
         isNamed(*Function, {"make_unique", "make_shared", "make_pair",
                             "make_tuple", "make_optional"});
}

static Expr *withoutForwarding(Expr &E) {
  Expr *Bare = E.IgnoreParenCasts();
  Expr *Forwarded = forwardedArgument(*Bare);
  return Forwarded ? withoutForwarding(*Forwarded) : Bare;
}

namespace {

/// Finds the existing memory that a value brings into one destination.
class SourceFinder {
public:
  SourceFinder(Expr &Destination, SmallVectorImpl<Transfer> &Found)
      : Destination(Destination), Found(Found) {}

  /// A pointer in \p Value is recorded as \p PointerKind, if that is set.
  void search(Expr &Value, std::optional<Transfer::KindType> PointerKind) {
    Expr &E = *Value.IgnoreParenCasts();
    if (isMovedFrom(Value) && ownsMemory(Value.getType()))
      return add(Transfer::Move, E);
    if (auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
      search(*Choice->getTrueExpr(), PointerKind);
      return search(*Choice->getFalseExpr(), PointerKind);
    }
    if (!searchParts(E) && PointerKind && isPointerLike(E.getType()) &&
        (*PointerKind == Transfer::Store || !pointsToConst(Value)))
      add(*PointerKind, E);
  }

  void add(Transfer::KindType Kind, Expr &Source) {
    Found.push_back({Kind, &Destination, withoutForwarding(Source)});
  }

private:
  template <class Range> void searchAll(Range Parts, Transfer::KindType Kind) {
    for (Expr *Part : Parts)
      if (Part)
        search(*Part, Kind);
  }

  /// Returns whether \p E builds a new value, out of parts.
  bool searchParts(Expr &E) {
    // A numa<> answers for its own parts, but a pointer to it has a node.
    if (auto *New = dyn_cast<CXXNewExpr>(&E)) {
      if (numaBehind(New->getAllocatedType()))
        return false;
      if (Expr *Initialiser = New->getInitializer())
        search(*Initialiser, Transfer::Argument);
    } else if (auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E)) {
      search(*Bound->getSubExpr(), Transfer::Store);
    } else if (auto *Construct = dyn_cast<CXXConstructExpr>(&E)) {
      if (!numaBehind(E.getType()))
        searchAll(Construct->arguments(), isPointerLike(E.getType())
                                              ? Transfer::Store
                                              : Transfer::Argument);
    } else if (auto *List = dyn_cast<InitListExpr>(&E)) {
      searchAll(List->inits(), Transfer::Argument);
    } else if (auto *List = dyn_cast<CXXParenListInitExpr>(&E)) {
      searchAll(List->getInitExprs(), Transfer::Argument);
    } else if (auto *Copied = dyn_cast<CXXStdInitializerListExpr>(&E)) {
      if (Copied->getSubExpr()
              ->getType()
              ->getBaseElementTypeUnsafe()
              ->isPointerType())
        search(*Copied->getSubExpr(), std::nullopt);
    } else if (auto *Lambda = dyn_cast<LambdaExpr>(&E)) {
      const auto IsByValue = [](const Expr *Capture) {
        return Capture && Capture->isPRValue();
      };
      searchAll(llvm::make_filter_range(Lambda->capture_inits(), IsByValue),
                Transfer::Argument);
    } else {
      return isa<CallExpr>(E) && searchCall(cast<CallExpr>(E));
    }
    return true;
  }

  bool searchCall(CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (Callee && Callee->isInStdNamespace() &&
        isNamed(*Callee, {"exchange"})) {
      Expr &Old = *Call.getArg(0);
      if (ownsMemory(Old.getType()) || isPointerLike(Old.getType()))
        add(ownsMemory(Old.getType()) ? Transfer::Move : Transfer::Store, Old);
      return true;
    }
    if (isMaker(Callee) && !numaMadeBy(*Callee)) {
      searchAll(Call.arguments(), Transfer::Argument);
      return true;
    }
    Expr *Receiver = receiverOf(Call).expression();
    if (Receiver && isLibraryCode(*Callee) && isNamed(*Callee, {"extract"})) {
      add(Transfer::Splice, *Receiver);
      return true;
    }
    if (!Receiver || !isPointerLike(Receiver->getType()))
      return false;
    const bool Releases = isNamed(*Callee, {"release"});
    if (Releases || isNamed(*Callee, {"get"}))
      add(Releases ? Transfer::Move : Transfer::Argument, *Receiver);
    return Releases;
  }

  Expr &Destination;
  SmallVectorImpl<Transfer> &Found;
};

} // namespace

/// Whether \p Method is a library container's or smart pointer's way to keep
/// its argument. The user's own methods may only look at a pointer.
static bool keepsPointers(const CXXMethodDecl &Method) {
  if (!Method.getIdentifier() || !isLibraryCode(Method))
    return false;
  const StringRef Name = Method.getName();
  return Name.starts_with("push") || Name.contains("emplace") ||
         Name.contains("exchange") ||
         isNamed(Method, {"insert", "insert_or_assign", "reset", "store"});
}

/// Whether \p Argument could be an element, rather than a position or a string
/// to copy from.
static bool couldBeElement(const Expr &Argument) {
  const QualType T = Argument.getType();
  if (T->isPointerType())
    return !T->getPointeeType()->isAnyCharacterType();
  return T.isDestructedType();
}

/// Whether \p Method keeps such a pointer as it is. Any other only goes to an
/// element's constructor, or bounds a range to copy.
static bool isElementType(const CXXMethodDecl &Method, QualType Pointer) {
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Method.getParent());
  if (!Class || !Pointer->isPointerType() ||
      isPointerLike(Method.getFunctionObjectParameterType()))
    return true;
  return !isPointerLike(Pointer->getPointeeType()) &&
         llvm::any_of(Class->getTemplateArgs().asArray(),
                      [](const TemplateArgument &Argument) {
                        return Argument.getKind() == TemplateArgument::Type &&
                               isPointerLike(Argument.getAsType());
                      });
}

static void addSwap(Expr &First, Expr &Second,
                    SmallVectorImpl<Transfer> &Found) {
  if (!Second.isGLValue() ||
      !(ownsMemory(Second.getType()) || Second.getType()->isPointerType()))
    return;
  SourceFinder(First, Found).add(Transfer::Swap, Second);
  SourceFinder(Second, Found).add(Transfer::Swap, First);
}

static void addMethodCall(CallExpr &Call, Expr &Receiver,
                          SmallVectorImpl<Transfer> &Found) {
  const auto &Method = *cast<CXXMethodDecl>(Call.getDirectCallee());
  if (Method.isConst())
    return;
  const ArrayRef<Expr *> Arguments = parameterArguments(Call);
  if (isNamed(Method, {"swap"}) && Arguments.size() == 1)
    return addSwap(Receiver, *Arguments.front(), Found);

  const bool Splices = isNamed(Method, {"splice", "splice_after", "merge"}) &&
                       isLibraryCode(Method);
  SourceFinder Sources(Receiver, Found);
  for (Expr *Argument : Arguments) {
    if (Splices && !isTemporary(*Argument) && ownsMemory(Argument->getType()))
      Sources.add(Transfer::Splice, *Argument);
    else if (couldBeElement(*Argument) && keepsPointers(Method))
      Sources.search(*Argument, isElementType(Method, Argument->getType())
                                    ? Transfer::Store
                                    : Transfer::Argument);
    else if (ownsMemory(Argument->getType()))
      Sources.search(*Argument, std::nullopt);
  }
}

static void addAssignment(Assignment Sides, SmallVectorImpl<Transfer> &Found) {
  const QualType T = Sides.Left->getType();
  if (holdsPointers(T))
    SourceFinder(*Sides.Left, Found)
        .search(*Sides.Right, isPointerLike(T) ? std::optional(Transfer::Store)
                                               : std::nullopt);
}

SmallVector<Transfer, 2> transfersInto(Expr &Destination, Expr &Value) {
  SmallVector<Transfer, 2> Found;
  SourceFinder(Destination, Found).search(Value, Transfer::Argument);
  return Found;
}

SmallVector<Transfer, 2> transfersAt(Stmt &S) {
  SmallVector<Transfer, 2> Found;
  auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *Callee = calleeOf(S);
  if (const std::optional<Assignment> Sides = asAssignment(S)) {
    if (Callee ? Callee->getOverloadedOperator() == OO_Equal
               : !isa<CompoundAssignOperator>(S))
      addAssignment(*Sides, Found);
  } else if (auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
    if (asNuma(Construct->getType()))
      for (Expr *Argument : Construct->arguments())
        SourceFinder(*Construct, Found).search(*Argument, std::nullopt);
  } else if (Call && Callee) {
    if (Expr *Receiver = receiverOf(*Call).expression())
      addMethodCall(*Call, *Receiver, Found);
    else if (isNamed(*Callee, {"swap"}) && Call->getNumArgs() == 2)
      addSwap(*Call->getArg(0), *Call->getArg(1), Found);
  }
  return Found;
}

} // namespace numatype
