#include "lower/Labels.h"

#include "Marks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Assumptions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

namespace numatype {
using namespace llvm;

static auto assumptions(AttributeList Attributes) {
  return split(Attributes.getFnAttr(AssumptionAttrKey).getValueAsString(), ',');
}

std::optional<LabelValues> parseLabel(StringRef Text, StringRef Name) {
  if (!Text.consume_front(Name))
    return std::nullopt;
  LabelValues Values;
  for (StringRef Number : split(Text, ':'))
    if (int64_t Value = 0; to_integer(Number, Value, 10))
      Values.push_back(Value);
  return Values;
}

std::optional<LabelValues> findLabel(AttributeList Attributes, StringRef Name) {
  for (StringRef Assumption : assumptions(Attributes))
    if (std::optional<LabelValues> Values = parseLabel(Assumption, Name))
      return Values;
  return std::nullopt;
}

bool hasLabel(AttributeList Attributes, StringRef Name) {
  return findLabel(Attributes, Name).has_value();
}

unsigned firstArgument(AttributeList Attributes) {
  return Attributes.hasParamAttr(0, Attribute::StructRet) ? 1 : 0;
}

Value *OwnerInArgument::emit(IRBuilderBase &B) const {
  return Offset == 0 ? Argument : B.CreatePtrAdd(Argument, B.getInt64(Offset));
}

template <class Range>
static std::optional<OwnerInArgument>
ownerAmong(Range Arguments, AttributeList Attributes,
           const std::optional<LabelValues> &Label) {
  if (!Label)
    return std::nullopt;
  const int64_t Index = firstArgument(Attributes) + (*Label)[0];
  if (Index >= size(Arguments))
    return std::nullopt;
  Value *Argument = *std::next(Arguments.begin(), Index);
  if (Argument->getType() != PointerType::getUnqual(Argument->getContext()))
    return std::nullopt;
  return OwnerInArgument{Argument, (*Label)[1]};
}

std::optional<OwnerInArgument> ownerArgument(Function &F) {
  return ownerAmong(make_pointer_range(F.args()), F.getAttributes(),
                    findLabel(F.getAttributes(), marks::OwnerArgument));
}

std::optional<OwnerInArgument> ownerArgument(const CallBase &Call) {
  return ownerAmong(Call.args(), Call.getAttributes(),
                    findLabel(Call.getAttributes(), marks::OwnerArgument));
}

bool isVirtual(AttributeList Attributes) {
  return Attributes.hasFnAttr(marks::Virtual);
}

bool isOnlyIfPrebuilt(AttributeList Attributes) {
  return Attributes.hasFnAttr(marks::OnlyIfPrebuilt);
}

std::optional<OwnerInArgument> receiverIfPrebuilt(const CallBase &Call) {
  const AttributeList Attributes = Call.getAttributes();
  const Attribute Kept = Attributes.getFnAttr(marks::OnlyIfPrebuilt);
  return ownerAmong(Call.args(), Attributes,
                    parseLabel(Kept.getValueAsString(), marks::OwnerArgument));
}

static StringRef ownerLabel(AttributeList Attributes) {
  for (StringRef Assumption : assumptions(Attributes))
    if (Assumption.starts_with(marks::OwnerArgument))
      return Assumption;
  return "";
}

template <class FunctionOrCall> static void unlabel(FunctionOrCall &Labelled) {
  const AttributeList Old = Labelled.getAttributes();
  if (!Old.hasFnAttr(AssumptionAttrKey))
    return;
  if (hasLabel(Old, marks::Virtual))
    Labelled.addFnAttr(Attribute::get(Labelled.getContext(), marks::Virtual));
  if (hasLabel(Old, marks::OnlyIfPrebuilt))
    Labelled.addFnAttr(Attribute::get(Labelled.getContext(),
                                      marks::OnlyIfPrebuilt, ownerLabel(Old)));
  SmallVector<StringRef, 2> Kept;
  for (StringRef Assumption : assumptions(Old))
    if (!Assumption.starts_with(marks::LabelPrefix))
      Kept.push_back(Assumption);
  Labelled.removeFnAttr(AssumptionAttrKey);
  if (!Kept.empty())
    Labelled.addFnAttr(Attribute::get(Labelled.getContext(), AssumptionAttrKey,
                                      join(Kept, ",")));
}

void removeLabels(Module &M) {
  for (Function &F : M) {
    unlabel(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        unlabel(*Call);
  }
}

} // namespace numatype
