//===- Unswitching.h - What LLVM may unswitch a loop on -------------------===//

#ifndef PTXLOWER_CODEGEN_DEVICE_UNSWITCHING_H
#define PTXLOWER_CODEGEN_DEVICE_UNSWITCHING_H

namespace llvm {
class Loop;
} // namespace llvm

namespace ptxlower {

/// Keeps LLVM from unswitching \p L on a condition that may differ between
/// lanes. A warp would run the copies of the loop one after the other, and code
/// that counts on lockstep would break.
void hideDivergentConditions(llvm::Loop &L);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_DEVICE_UNSWITCHING_H
