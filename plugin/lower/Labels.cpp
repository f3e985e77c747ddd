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

bool isVirtual(AttributeList Attributes) {
  return Attributes.hasFnAttr(marks::Virtual);
}

template <class FunctionOrCall> static void unlabel(FunctionOrCall &Labelled) {
  if (!Labelled.getAttributes().hasFnAttr(AssumptionAttrKey))
    return;
  if (findLabel(Labelled.getAttributes(), marks::Virtual))
    Labelled.addFnAttr(Attribute::get(Labelled.getContext(), marks::Virtual));
  SmallVector<StringRef, 2> Kept;
  for (StringRef Assumption : assumptions(Labelled.getAttributes()))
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
