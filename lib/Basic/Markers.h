//===- Markers.h - Names by which the frontend talks to the passes---------===//

#ifndef PTXLOWER_BASIC_MARKERS_H
#define PTXLOWER_BASIC_MARKERS_H

#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// The driver replaces a variable with such a name by a comment in the PTX: the
/// variable's name, then the symbol that it points to.
constexpr llvm::StringLiteral NameVariablePrefix = "__ptxlower_name_";

// Clang drops the scope of __scoped_atomic_* for NVPTX, so Sema leaves calls of
// these functions in the AST. Their integers are __ATOMIC_* and
// __MEMORY_SCOPE_*.

/// T *(T *Address, int Scope), with the address space appended to the name.
constexpr llvm::StringLiteral ScopedAddressMarker =
    "__ptxlower_scoped_address_";
/// void(int Order, int Scope).
constexpr llvm::StringLiteral ScopedFenceMarker = "__ptxlower_scoped_fence";

/// Annotates a static variable that the host may write, so that it is not
/// folded.
constexpr llvm::StringLiteral HostWritableMarker = "nvvm.host_writable";

/// Annotates the host's shadow of a const device variable with its value.
constexpr llvm::StringLiteral ShadowValueMarker = "ptxlower.value";

/// Named metadata that lists the classes which nvcc passes otherwise than
/// clang. An entry has a value of the class's type, its flags, and its
/// alignment.
constexpr llvm::StringLiteral ClassListMarker = "ptxlower.classes";
enum ClassFlag : uint8_t {
  PassedByAddress = 1,
  ReturnedByAddress = 2,
  ReturnedAsWords = 4
};

/// In inline assembly, stands before the number of an operand that is missing.
constexpr llvm::StringLiteral MissingOperandMarker = "ptxlower_missing_";

/// The embedded headers use these two for __managed__, and for the function
/// void *(const void *Address, uint64_t Policy).
constexpr llvm::StringLiteral ManagedSection = "ptxlower.managed";
constexpr llvm::StringLiteral CachePolicyMarker = "__ptxlower_with_policy";

/// Of the host's constructor that registers a file with the runtime. Those of
/// the program have 65535.
constexpr int RegistrationPriority = 65533;

} // namespace ptxlower

#endif // PTXLOWER_BASIC_MARKERS_H
