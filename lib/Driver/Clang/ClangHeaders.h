//===- ClangHeaders.h - Clang's own headers, embedded ---------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_CLANGHEADERS_H
#define PTXLOWER_DRIVER_CLANG_CLANGHEADERS_H

#include "llvm/Support/VirtualFileSystem.h"

namespace ptxlower {

/// The files of a compile that are not on disk. From the start, it has clang's
/// headers for NVPTX, x86-64 and AArch64.
llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> makeMemoryFiles();

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_CLANGHEADERS_H
