#include "flow/StdModel.h"

#include "ast/Layout.h"
#include "ast/Operands.h"
#include "ast/Signatures.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace numatype {
using namespace clang;

namespace {

enum class Role {
  Other,
  Forwards,      ///< Its argument is its result.
  Accesses,      ///< Its result leads into its first argument.
  Ties,          ///< Its result refers to all its arguments.
  Allocates,     ///< Its result points to a new object made of its arguments.
  Combines,      ///< Its result is made of its arguments.
  StoresInFirst, ///< Its first argument keeps the others.
  Exchanges,     ///< The same, and its result is what was there.
  MovesRange,
  Swaps,
  Inserts, ///< Its receiver keeps its arguments.
  Splices,
  Extracts,
  Releases,
  Observes,
};

using RoleTable = llvm::StringMap<Role>;

} // namespace

static RoleTable
tableOf(std::initializer_list<std::pair<Role, StringRef>> Rows) {
  RoleTable Table;
  for (const auto &[Played, Names] : Rows)
    for (const StringRef Name : llvm::split(Names, ' '))
      Table[Name] = Played;
  return Table;
}

static const RoleTable Functions = tableOf({
    {Role::Forwards, "move forward forward_like move_if_noexcept as_const"},
    {Role::Accesses, "get get_if any_cast addressof to_address launder data "
                     "begin end rbegin next prev find find_if lower_bound "
                     "upper_bound min_element max_element ref inserter "
                     "back_inserter front_inserter make_move_iterator"},
    {Role::Ties, "tie forward_as_tuple"},
    {Role::Allocates, "make_unique make_unique_for_overwrite make_shared "
                      "make_shared_for_overwrite allocate_shared"},
    {Role::Combines, "make_pair make_tuple make_optional make_any bind "
                     "bind_front static_pointer_cast dynamic_pointer_cast "
                     "const_pointer_cast"},
    {Role::StoresInFirst, "construct_at atomic_store atomic_store_explicit "
                          "atomic_exchange atomic_exchange_explicit "
                          "atomic_compare_exchange_weak "
                          "atomic_compare_exchange_weak_explicit "
                          "atomic_compare_exchange_strong "
                          "atomic_compare_exchange_strong_explicit"},
    {Role::Exchanges, "exchange"},
});

static const RoleTable Methods = tableOf({
    {Role::Inserts, "push push_back push_front emplace emplace_back "
                    "emplace_front emplace_after emplace_hint try_emplace "
                    "insert insert_after insert_or_assign reset store exchange "
                    "compare_exchange_weak compare_exchange_strong set_value"},
    {Role::Splices, "splice splice_after merge"},
    {Role::Extracts, "extract"},
    {Role::Releases, "release"},
    {Role::Observes, "get"},
});

static Role roleOfMethod(const CXXMethodDecl &Method, Stmt &Call) {
  const Role Named = Methods.lookup(Method.getName());
  if (Named != Role::Releases && Named != Role::Observes)
    return isStandardLibrary(Method) ? Named : Role::Other;
  return argumentsOf(Call).empty() &&
                 isPointerLike(Method.getFunctionObjectParameterType())
             ? Named
             : Role::Other;
}

static Role roleOf(Stmt &Call) {
  const FunctionDecl *Callee = isa<CallExpr>(Call) ? calleeOf(Call) : nullptr;
  if (!Callee || !Callee->getIdentifier())
    return Role::Other;
  const StringRef Name = Callee->getName();
  if (Name == "swap" && operandsOf(Call).size() == 2)
    return Role::Swaps;
  if (receiverOf(Call).Node)
    return roleOfMethod(*cast<CXXMethodDecl>(Callee), Call);
  if (Name.starts_with("__sync_") && !argumentsOf(Call).empty())
    return Role::StoresInFirst;
  const Role Named = Functions.lookup(Name);
  if (Named == Role::Other || !Callee->isInStdNamespace() ||
      (argumentsOf(Call).empty() && Named != Role::Allocates))
    return Role::Other;
  return Named == Role::Forwards && argumentsOf(Call).size() > 1
             ? Role::MovesRange
             : Named;
}

bool isNamedLikeInsertion(const FunctionDecl &Function) {
  return Function.getIdentifier() &&
         Methods.lookup(Function.getName()) == Role::Inserts;
}

bool mayKeepCopies(Stmt &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee || !isStandardLibrary(*Callee) || argumentsOf(Call).empty())
    return false;
  if (const Expr *Receiver = receiverOf(Call).expression())
    return isMutableObject(*Receiver) ||
           Callee->getOverloadedOperator() == OO_Call;
  const auto IsOutput = [](const Expr *Argument) {
    const QualType T = Argument->getType();
    return T->isPointerType() ? holdsPointers(T->getPointeeType())
                              : T->isRecordType();
  };
  return roleOf(Call) == Role::Other && !Callee->isOverloadedOperator() &&
         argumentsOf(Call).size() > 1 &&
         llvm::any_of(argumentsOf(Call), IsOutput);
}

Expr *forwardedArgument(Expr &E) {
  return roleOf(E) == Role::Forwards ? argumentsOf(E).front() : nullptr;
}

Expr *accessedArgument(Expr &E) {
  return roleOf(E) == Role::Accesses ? argumentsOf(E).front() : nullptr;
}

SmallVector<Expr *, 2> tiedObjects(Expr &E) {
  SmallVector<Expr *, 2> Tied;
  if (roleOf(bareValue(E)) == Role::Ties)
    llvm::copy_if(
        argumentsOf(bareValue(E)), std::back_inserter(Tied),
        [](const Expr *Part) { return holdsPointers(Part->getType()); });
  return Tied;
}

/// A handle's accessors are const, and it copies like a pointer.
static bool isHandleAccess(const CXXMethodDecl &Method, QualType T) {
  const CXXRecordDecl &Class = *Method.getParent();
  if (Class.isInStdNamespace() &&
      isNamed(Class, {"insert_iterator", "back_insert_iterator",
                      "front_insert_iterator", "weak_ptr"}))
    return true;
  return Method.isConst() &&
         (isPointerLike(T) || (T->isRecordType() && !T.isDestructedType()));
}

Expr *handleFollowedBy(Stmt &Call) {
  Expr *Receiver = receiverOf(Call).expression();
  if (!Receiver || !Receiver->isGLValue())
    return nullptr;
  const auto &Method = *cast<CXXMethodDecl>(calleeOf(Call));
  if (!isHandleAccess(Method, Receiver->getType()))
    return nullptr;
  // The accessors may be in an empty base, as those of std::shared_ptr are.
  return Method.getParent()->isEmpty() ? Receiver->IgnoreParenBaseCasts()
                                       : Receiver;
}

Expr *releasedPointer(Stmt &Call) {
  return roleOf(Call) == Role::Releases ? receiverOf(Call).expression()
                                        : nullptr;
}

bool isFreshOrNull(Expr &Value) {
  Expr &E = bareValue(Value);
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return !numaBehind(New->getAllocatedType()) &&
           New->getNumPlacementArgs() == 0;
  if (isa<CXXConstructExpr>(E))
    return llvm::all_of(argumentsOf(E),
                        [](Expr *Part) { return isFreshOrNull(*Part); });
  if (const FunctionDecl *Callee = calleeOf(E))
    return isAllocationFunction(*Callee) ||
           (roleOf(E) == Role::Allocates && !numaMadeBy(*Callee));
  return E.getType()->isNullPtrType() || isa<GNUNullExpr, IntegerLiteral>(E);
}

static bool isStandardClass(QualType T, StringRef Name) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() && isNamed(*Class, Name);
}

static bool isPointerArgument(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::any_of(Argument.pack_elements(), isPointerArgument);
  return Argument.getKind() == TemplateArgument::Type &&
         isPointerLike(Argument.getAsType());
}

/// How a container or smart pointer takes \p Argument. A pointer may also be a
/// position, a string to copy, or only for an element's constructor.
static std::optional<Transfer::Manner> asElement(const CXXMethodDecl &Method,
                                                 const Expr &Argument) {
  const QualType T = Argument.getType();
  if (isPointerLike(Method.getFunctionObjectParameterType()))
    return Transfer::Store;
  if (isStandardClass(T, "move_iterator"))
    return Transfer::Move;
  if (!T->isPointerType())
    return isPointerLike(T) && !T.isDestructedType()
               ? std::nullopt
               : std::optional(Transfer::Store);
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Method.getParent());
  if (Class && !isPointerLike(T->getPointeeType()) &&
      llvm::any_of(Class->getTemplateArgs().asArray(), isPointerArgument))
    return Transfer::Store;
  return T->getPointeeType()->isAnyCharacterType()
             ? std::nullopt
             : std::optional(Transfer::Embed);
}

static Transfers intoReceiver(Stmt &Call) {
  Transfers Found;
  for (Expr *Argument : argumentsOf(Call))
    if (const auto How =
            asElement(*cast<CXXMethodDecl>(calleeOf(Call)), *Argument))
      Found.push_back({Argument, *How, {receiverOf(Call).expression()}});
  return Found;
}

static Transfers each(ArrayRef<Expr *> Sources, Transfer::Manner How,
                      const Destination &To) {
  Transfers Found;
  for (Expr *Source : Sources)
    Found.push_back({Source, How, To});
  return Found;
}

/// Each element of `std::tie(a, b) = std::pair(x, y)` has its own keeper.
static Transfers throughTie(Assignment Sides) {
  Expr &Whole = bareValue(*Sides.Right);
  const ArrayRef<Expr *> Keepers = argumentsOf(bareValue(*Sides.Left));
  const bool IsPairwise =
      argumentsOf(Whole).size() == Keepers.size() &&
      (roleOf(Whole) == Role::Combines || isa<CXXConstructExpr>(Whole));
  Transfers Found;
  for (const auto [Index, Keeper] : llvm::enumerate(Keepers))
    if (holdsPointers(Keeper->getType()))
      Found.push_back({IsPairwise ? argumentsOf(Whole)[Index] : Sides.Right,
                       Transfer::Embed,
                       {Keeper}});
  return Found;
}

static Transfers byRole(Role Played, Stmt &Call) {
  const SmallVector<Expr *, 4> All = operandsOf(Call);
  if (All.empty())
    return {};
  Expr *First = All.front();
  const ArrayRef<Expr *> Rest = ArrayRef(All).drop_front();
  Transfers Found;
  switch (Played) {
  case Role::Allocates:
  case Role::Combines:
  case Role::Ties:
    return each(All, Transfer::Embed, Destination::result());
  case Role::Exchanges:
    Found.push_back(
        {First, ownsMemory(First->getType()) ? Transfer::Move : Transfer::Store,
         Destination::result()});
    [[fallthrough]];
  case Role::StoresInFirst:
    llvm::append_range(Found, each(Rest, Transfer::Store, {First}));
    return Found;
  case Role::MovesRange:
    return {{First, Transfer::Move, {All.back()}}};
  case Role::Swaps:
    if (ownsMemory(Rest[0]->getType()) || Rest[0]->getType()->isPointerType())
      Found = {{Rest[0], Transfer::Swap, {First}},
               {First, Transfer::Swap, {Rest[0]}}};
    return Found;
  case Role::Inserts:
    return intoReceiver(Call);
  case Role::Splices:
    for (Expr *Other : Rest)
      if (ownsMemory(Other->getType()))
        Found.push_back({Other, Transfer::Splice, {First}});
    return Found;
  case Role::Extracts:
    return {{First, Transfer::Splice, Destination::result()}};
  case Role::Releases:
    return {{First, Transfer::Move, Destination::result()}};
  case Role::Observes:
    return {{First, Transfer::Observe, Destination::result()}};
  default:
    return {};
  }
}

/// Any other function of the library keeps what is moved into it: in its
/// receiver if it may change that, and otherwise in its result.
static Transfers byDefault(Stmt &Call, const FunctionDecl &Callee) {
  Expr *Receiver = receiverOf(Call).expression();
  const bool Keeps = Receiver && isMutableObject(*Receiver);
  Transfers Found;
  for (Expr *Operand : operandsOf(Call)) {
    if (Operand->isLValue() || !ownsMemory(Operand->getType()))
      continue;
    if (Keeps && Operand != Receiver)
      Found.push_back({Operand, Transfer::Embed, {Receiver}});
    else if (ownsMemory(Callee.getReturnType()))
      Found.push_back({Operand, Transfer::Embed, Destination::result()});
  }
  return Found;
}

std::optional<Transfers> modelledTransfers(Stmt &Call) {
  const FunctionDecl &Callee = *calleeOf(Call);
  const std::optional<Assignment> Sides = asAssignment(Call);
  if (isStandardClass(cast<Expr>(Call).getType(), "weak_ptr"))
    return Transfers();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee)) {
    const bool IsWrapper = isPointerLike(cast<Expr>(Call).getType()) ||
                           Constructor->isCopyOrMoveConstructor();
    if (!IsWrapper && !isStandardLibrary(Callee))
      return std::nullopt;
    return each(argumentsOf(Call),
                IsWrapper ? Transfer::Store : Transfer::Embed,
                Destination::result());
  }
  if (Callee.getOverloadedOperator() == OO_Equal && receiverOf(Call).Node) {
    return Sides && !tiedObjects(*Sides->Left).empty() ? throughTie(*Sides)
                                                       : intoReceiver(Call);
  }
  if (const Role Played = roleOf(Call); Played != Role::Other)
    return byRole(Played, Call);
  return isStandardLibrary(Callee) ? std::optional(byDefault(Call, Callee))
                                   : std::nullopt;
}

} // namespace numatype
