//===- LoopAddresses.h - Cheaper addresses in loops -----------------------===//

#ifndef PTXLOWER_CODEGEN_LOOPADDRESSES_H
#define PTXLOWER_CODEGEN_LOOPADDRESSES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace ptxlower {

/// Call it before the late pass is registered, which must run after these.
void registerLoopAddressPasses(llvm::PassBuilder &PB);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_LOOPADDRESSES_H
