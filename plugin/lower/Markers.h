// A *marker* is a symbol beside a rewritten function, which says something of
// it to callers in other units. They refer to it weakly, so the linker decides.

#ifndef NUMATYPE_PLUGIN_LOWER_MARKERS_H
#define NUMATYPE_PLUGIN_LOWER_MARKERS_H

#include "lower/FirstAsked.h"

namespace numatype {

enum class Marker {
  Rewritten,         ///< Only for a function that is labelled OnlyIfPrebuilt.
  AsksReceiverFirst, ///< Or never asks.
  NeverAsks,
};

void defineMarkers(llvm::Module &M, const FirstAsked &Known);

llvm::Value *hasMarker(llvm::IRBuilderBase &B, llvm::GlobalValue &Callee,
                       Marker Kind);

/// Whether this unit defines the callee's first marker.
bool isDefinedAsRewritten(llvm::GlobalValue &Callee);

/// The marker with which \p Call would need no guard, if it may be there.
std::optional<Marker> markerThatSpares(const llvm::CallBase &Call);

} // namespace numatype

#endif
