//===- ClangHeaders.h - Clang's own headers, embedded ---------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_CLANGHEADERS_H
#define PTXLOWER_DRIVER_CLANG_CLANGHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// The names and contents of what clang has in its resource folder, for NVPTX,
/// x86-64 and AArch64.
llvm::ArrayRef<std::pair<llvm::StringRef, llvm::StringRef>> clangFiles();

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_CLANGHEADERS_H
