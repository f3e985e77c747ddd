// Before C++20, libstdc++'s ways to change a std::string are prebuilt, and so
// need guards. But they allocate only if the string has no room.

#ifndef NUMATYPE_PLUGIN_LOWER_STRINGROOM_H
#define NUMATYPE_PLUGIN_LOWER_STRINGROOM_H

#include "llvm/IR/IRBuilder.h"

namespace numatype {

/// Whether the string has room for what \p Call does. Null for any other call.
llvm::Value *hasRoomFor(llvm::IRBuilderBase &B, llvm::CallBase &Call);

} // namespace numatype

#endif
