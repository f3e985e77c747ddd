// Puts audit's member tables into the object file, with the note by which the
// runtime finds them. No code refers to either, and nothing runs at start-up.

#ifndef NUMATYPE_PLUGIN_LOWER_EMITTABLES_H
#define NUMATYPE_PLUGIN_LOWER_EMITTABLES_H

#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace numatype {

struct EncodedTables {
  struct Table {
    uint64_t Id;
    std::string Bytes;
    /// Whether other units may have it too.
    bool IsShared;
  };
  struct Key {
    std::string Symbol;
    uint64_t Id;
  };
  std::vector<Table> Tables;
  std::vector<Key> Keys;
};

/// After optimisation, so that a key keeps no vtable alive.
void addTablesPass(llvm::PassBuilder &Builder, const EncodedTables &Tables);

/// For a compiler that runs no passes.
void addImmediateTables(llvm::PassBuilder &Builder,
                        const EncodedTables &Tables);

} // namespace numatype

#endif
