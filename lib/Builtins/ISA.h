//===- ISA.h - The instructions of the PTX ISA ----------------------------===//

#ifndef PTXLOWER_BUILTINS_ISA_H
#define PTXLOWER_BUILTINS_ISA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// Mirrors the class in Schema.td.
struct ISAEntry {
  llvm::StringRef Mnemonic;
  llvm::StringRef Example;
};

/// Sorted by mnemonic.
llvm::ArrayRef<ISAEntry> isaEntries();

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_ISA_H
