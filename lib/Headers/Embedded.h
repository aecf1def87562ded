//===- Embedded.h - The text of the CUDA compatibility headers ------------===//

#ifndef PTXLOWER_HEADERS_EMBEDDED_H
#define PTXLOWER_HEADERS_EMBEDDED_H

#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// What clang's CUDA wrapper must see before the toolkit's headers.
llvm::StringRef headersBeforeToolkit();
/// What it must see before its own definitions of CUDA's intrinsics.
llvm::StringRef headersBeforeIntrinsics();
/// What completes and corrects the wrapper at its end.
llvm::StringRef headersAfterToolkit();
/// What the wrapper gets in place of the host's headers, in NVRTC's dialect.
llvm::StringRef headerForNVRTC();

} // namespace ptxlower

#endif // PTXLOWER_HEADERS_EMBEDDED_H
