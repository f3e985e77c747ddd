// Reading the labels that the rewrite put on functions; see Marks.h.

#ifndef NUMATYPE_PLUGIN_LOWER_LABELS_H
#define NUMATYPE_PLUGIN_LOWER_LABELS_H

#include "llvm/IR/Attributes.h"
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

/// Whether the function or call was labelled virtual, before `removeLabels`.
bool isVirtual(llvm::AttributeList Attributes);

/// Removes every label from the module, and keeps the user's own assumptions.
void removeLabels(llvm::Module &M);

} // namespace numatype

#endif
