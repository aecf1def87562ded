//===- Markers.h - How the frontend hands scopes to the passes ------------===//

#ifndef PTXLOWER_CODEGEN_MARKERS_H
#define PTXLOWER_CODEGEN_MARKERS_H

#include "llvm/ADT/StringRef.h"

// Clang drops the scope of __scoped_atomic_* for NVPTX, so Sema leaves calls of
// these functions in the AST. Their integers are __ATOMIC_* and
// __MEMORY_SCOPE_*.
namespace ptxlower {

/// T *(T *Address, int Scope), with the address space appended to the name.
constexpr llvm::StringLiteral ScopedAddressMarker =
    "__ptxlower_scoped_address_";
/// void(int Order, int Scope).
constexpr llvm::StringLiteral ScopedFenceMarker = "__ptxlower_scoped_fence";

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_MARKERS_H
