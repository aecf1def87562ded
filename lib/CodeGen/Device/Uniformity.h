//===- Uniformity.h - What all threads of a block agree on ----------------===//

#ifndef PTXLOWER_CODEGEN_DEVICE_UNIFORMITY_H
#define PTXLOWER_CODEGEN_DEVICE_UNIFORMITY_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"

namespace llvm {
class Loop;
class PHINode;
} // namespace llvm

namespace ptxlower {

/// That of a branch, a switch or a selection, or else null.
llvm::Value *conditionOf(const llvm::Instruction &I);

/// Follows values back to all that they depend on, as seen from one loop.
class Uniformity {
public:
  explicit Uniformity(const llvm::Loop &L) : L(L) {}
  bool holdsFor(llvm::ArrayRef<llvm::Value *> Roots);

private:
  void addBranchesInto(const llvm::PHINode &Phi);

  const llvm::Loop &L;
  llvm::SmallSetVector<const llvm::Value *, 32> Values;
  std::optional<llvm::DominatorTree> Dominators;
};

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_DEVICE_UNIFORMITY_H
