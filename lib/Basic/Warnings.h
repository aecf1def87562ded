//===- Warnings.h - Clang's names for nvcc's warnings ---------------------===//

#ifndef PTXLOWER_BASIC_WARNINGS_H
#define PTXLOWER_BASIC_WARNINGS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// Clang's groups for one of nvcc's messages, which is named by its number or
/// its tag. There are none for most.
llvm::SmallVector<llvm::StringRef> warningGroups(llvm::StringRef Message);

} // namespace ptxlower

#endif // PTXLOWER_BASIC_WARNINGS_H
