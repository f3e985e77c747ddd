#include "mark/RehomeLabels.h"

#include "Marks.h"
#include "ast/Layout.h"
#include "ast/SelfPointers.h"
#include "mark/FunctionLabels.h"
#include "mark/RehomeTable.h"

#include "llvm/ADT/MapVector.h"

namespace numatype {
using namespace clang;
using detail::part_kind;
using marks::RehomeRole;

static bool movesFromItsOwnClass(const CXXMethodDecl &Method) {
  if (Method.param_empty())
    return false;
  const QualType First = Method.getParamDecl(0)->getType();
  return First->isRValueReferenceType() &&
         declaresSameEntity(First->getPointeeCXXRecordDecl(),
                            Method.getParent());
}

static RehomeRole roleOf(const CXXMethodDecl &Method,
                         const detail::rehome_part &Whole) {
  if (Method.isStatic())
    return RehomeRole::None;
  if (isNamed(Method, {"swap"}))
    return RehomeRole::Exchanges;
  // As it grows, libc++'s vector may call no move constructor.
  if (isNamed(Method, {"__swap_out_circular_buffer"}))
    return Whole.kind == part_kind::vector && Whole.inner_count != 0
               ? RehomeRole::Relocates
               : RehomeRole::None;
  if (!movesFromItsOwnClass(Method))
    return RehomeRole::None;
  if (isa<CXXConstructorDecl>(Method))
    return RehomeRole::Takes;
  if (!Method.isMoveAssignmentOperator() && !isNamed(Method, {"assign"}))
    return RehomeRole::None;
  // libstdc++ leaves the old buffer with the source.
  if (Whole.kind == part_kind::gnu_string)
    return RehomeRole::Exchanges;
  return Whole.kind == part_kind::vector ||
                 Whole.kind == part_kind::pinned_vector
             ? RehomeRole::Replaces
             : RehomeRole::Takes;
}

static std::string labelFor(RehomeRole Role, long ClassId,
                            const RehomeTable &Table) {
  std::string Label;
  llvm::raw_string_ostream Out(Label);
  Out << marks::Rehome << static_cast<int>(Role) << ':' << ClassId;
  if (Role != RehomeRole::None)
    for (const detail::rehome_part &Row : Table)
      for (const long Cell :
           {static_cast<long>(Row.kind), Row.offset, Row.element_size,
            Row.alignment, Row.length, Row.first_inner, Row.inner_count})
        Out << ':' << Cell;
  return Label;
}

/// What a function is given, through a reference if need be.
static QualType valueType(const ParmVarDecl *Parameter) {
  return Parameter->getType().getNonReferenceType();
}

/// `operator=(Line)` and `swap(Line *)` may move as well as `Line(Line &&)`.
static bool mayMoveFromItsOwnClass(const CXXMethodDecl &Method) {
  return llvm::any_of(Method.parameters(), [&](const ParmVarDecl *Parameter) {
    QualType Given = valueType(Parameter);
    if (Given->isPointerType())
      Given = Given->getPointeeType();
    return !Given.isConstQualified() &&
           declaresSameEntity(Given->getAsCXXRecordDecl(), Method.getParent());
  });
}

/// `Line(std::vector<char> &&, std::string_view)` does.
static bool takesBufferWithView(const CXXMethodDecl &Method) {
  if (!isa<CXXConstructorDecl>(Method) &&
      Method.getOverloadedOperator() != OO_Equal)
    return false;
  SmallVector<QualType> Given, Movable;
  llvm::transform(Method.parameters(), std::back_inserter(Given), valueType);
  llvm::copy_if(Given, std::back_inserter(Movable), ownsMemory);
  return mayPointIntoBuffersOf(Given, Movable);
}

/// The class whose objects \p Function may move member by member, if any.
static QualType classMovedBy(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isInstance() &&
      (mayMoveFromItsOwnClass(*Method) || takesBufferWithView(*Method)))
    return Method->getFunctionObjectParameterType();
  return isNamed(Function, {"swap"}) && !Function.param_empty()
             ? valueType(Function.getParamDecl(0))
             : QualType();
}

/// `Line(Line &&)` copies its view as it is, so its text must stay put.
static bool movesSelfPointers(const FunctionDecl &Function) {
  const QualType Moved =
      definitionOf(Function) ? classMovedBy(Function) : QualType();
  // A vector's table already spares such elements.
  return !Moved.isNull() && !asStdBuffer(definedClass(*Moved)) &&
         mayPointIntoItsBuffers(Moved);
}

static void labelBuffers(const Unit &Code) {
  llvm::MapVector<const CXXRecordDecl *, SmallVector<CXXMethodDecl *>> ByClass;
  for (FunctionDecl *Function : Code.functions())
    if (auto *Method = dyn_cast<CXXMethodDecl>(Function))
      ByClass[Method->getParent()].push_back(Method);

  long ClassId = 0;
  for (const auto &[Class, Methods] : ByClass) {
    const std::optional<StdBuffer> Buffer = asStdBuffer(Class);
    if (!Buffer)
      continue;
    const RehomeTable Table = rehomeTableOf(Code.context(), *Buffer);
    const detail::rehome_part &Whole = Table.front();
    if (Whole.kind == part_kind::pinned_vector && Whole.inner_count == 0)
      continue;
    ++ClassId;
    for (CXXMethodDecl *Method : Methods)
      addLabel(*Method, labelFor(roleOf(*Method, Whole), ClassId, Table));
  }
}

void labelRehoming(const Unit &Code) {
  labelBuffers(Code);
  for (FunctionDecl *Function : Code.functions())
    if (movesSelfPointers(*Function))
      addLabel(*Function, marks::PausesRehoming);
}

} // namespace numatype
