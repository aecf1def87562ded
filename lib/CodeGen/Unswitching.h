//===- Unswitching.h - Which loops LLVM may unswitch ----------------------===//

#ifndef PTXLOWER_CODEGEN_UNSWITCHING_H
#define PTXLOWER_CODEGEN_UNSWITCHING_H

namespace llvm {
class Loop;
} // namespace llvm

namespace ptxlower {

/// Whether each condition that LLVM could take out of \p L is the same in all
/// lanes. Otherwise the lanes of a warp would run separate copies of the loop,
/// one after the other, and code that counts on lockstep would break.
bool mayUnswitch(const llvm::Loop &L);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_UNSWITCHING_H
