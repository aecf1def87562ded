//===- ClangHeaders.h - Clang's own headers, embedded ---------------------===//

#ifndef PTXLOWER_DRIVER_CLANGHEADERS_H
#define PTXLOWER_DRIVER_CLANGHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// The names and texts of those that CUDA and the C library need.
llvm::ArrayRef<std::pair<llvm::StringRef, llvm::StringRef>> clangHeaders();

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANGHEADERS_H
