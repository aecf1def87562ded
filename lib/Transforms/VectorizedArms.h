//===- VectorizedArms.h - Keeps a vector access in its branch -------------===//

#ifndef PTXLOWER_TRANSFORMS_VECTORIZEDARMS_H
#define PTXLOWER_TRANSFORMS_VECTORIZEDARMS_H

namespace llvm {
class Function;
} // namespace llvm

namespace ptxlower {

bool hasFencedArms(const llvm::Function &F);

} // namespace ptxlower

#endif // PTXLOWER_TRANSFORMS_VECTORIZEDARMS_H
