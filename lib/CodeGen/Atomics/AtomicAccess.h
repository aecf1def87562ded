//===- AtomicAccess.h - What all atomic instructions share ----------------===//

#ifndef PTXLOWER_CODEGEN_ATOMICS_ATOMICACCESS_H
#define PTXLOWER_CODEGEN_ATOMICS_ATOMICACCESS_H

#include "llvm/IR/Instructions.h"

namespace ptxlower {

/// An atomic load, store, atomicrmw or cmpxchg.
struct AtomicAccess {
  llvm::Value *Pointer;
  llvm::Type *ValueType;
  llvm::Align Alignment;
  /// For cmpxchg, the weakest that covers both success and failure.
  llvm::AtomicOrdering Ordering;

  static std::optional<AtomicAccess> of(const llvm::Instruction &I) {
    if (!I.isAtomic())
      return std::nullopt;
    if (const auto *Load = llvm::dyn_cast<llvm::LoadInst>(&I))
      return AtomicAccess{I.getOperand(0), I.getType(), Load->getAlign(),
                          Load->getOrdering()};
    if (const auto *Store = llvm::dyn_cast<llvm::StoreInst>(&I))
      return AtomicAccess{I.getOperand(1), I.getAccessType(), Store->getAlign(),
                          Store->getOrdering()};
    if (const auto *RMW = llvm::dyn_cast<llvm::AtomicRMWInst>(&I))
      return AtomicAccess{I.getOperand(0), I.getType(), RMW->getAlign(),
                          RMW->getOrdering()};
    if (const auto *CAS = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&I))
      return AtomicAccess{I.getOperand(0), I.getAccessType(), CAS->getAlign(),
                          CAS->getMergedOrdering()};
    return std::nullopt;
  }
};

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_ATOMICS_ATOMICACCESS_H
