//===- Embedded.cpp - The text of the CUDA compatibility headers ----------===//

#include "Headers/Embedded.h"

namespace ptxlower {

llvm::StringRef headersBeforeToolkit() {
  return
#include "Before.inc"
      ;
}

llvm::StringRef headersBeforeIntrinsics() {
  return
#include "Between.inc"
      ;
}

llvm::StringRef headersAfterToolkit() {
  return
#include "After.inc"
      ;
}

llvm::StringRef headerForNVRTC() {
  return
#include "Runtime.inc"
      ;
}

} // namespace ptxlower
