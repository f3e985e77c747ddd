// Reading the labels that the rewrite put on functions; see Marks.h.

#ifndef NUMATYPE_PLUGIN_LOWER_LABELS_H
#define NUMATYPE_PLUGIN_LOWER_LABELS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <optional>

namespace numatype {

/// The numbers of a label whose form is `Name=A:B:...`.
using LabelValues = llvm::SmallVector<int64_t, 3>;

std::optional<LabelValues> parseLabel(llvm::StringRef Text,
                                      llvm::StringRef Name);

std::optional<LabelValues> findLabel(llvm::AttributeList Attributes,
                                     llvm::StringRef Name);

bool hasLabel(llvm::AttributeList Attributes, llvm::StringRef Name);

/// Where a function's own arguments begin: after the address of its result.
unsigned firstArgument(llvm::AttributeList Attributes);

struct OwnerInArgument {
  llvm::Value *emit(llvm::IRBuilderBase &B) const;

  llvm::Value *Argument;
  int64_t Offset;
};

/// The owner that a label picks from the arguments of a function or a call.
std::optional<OwnerInArgument> ownerArgument(llvm::Function &F);
std::optional<OwnerInArgument> ownerArgument(const llvm::CallBase &Call);

// These three are for after `removeLabels`, which keeps what they need.

bool isVirtual(llvm::AttributeList Attributes);
bool isOnlyIfPrebuilt(llvm::AttributeList Attributes);
std::optional<OwnerInArgument> receiverIfPrebuilt(const llvm::CallBase &Call);

/// Removes every label from the module, and keeps the user's own assumptions.
void removeLabels(llvm::Module &M);

} // namespace numatype

#endif
