//===- InferAlignment.cpp - What a variable's alignment says of an access -===//

// Clang reaches each variable through a cast to a generic pointer, and LLVM's
// inference stops there. Without the alignment, the backend cannot join the
// accesses to neighbouring elements.
//
//   %table = addrspacecast ptr addrspace(1) @table to ptr
//   %row = getelementptr i64, ptr %table, i64 %i
//   %b = load i8, ptr %row, align 1
// =>
//   %b = load i8, ptr %row, align 8

#include "CodeGen/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace ptxlower {

static Align alignmentInVariable(Value *Pointer, const DataLayout &Layout) {
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Offset(64, 0);
  while (auto *Step =
             dyn_cast<GEPOperator>(Pointer = Pointer->stripPointerCasts())) {
    if (Layout.getIndexTypeSizeInBits(Step->getType()) != 64 ||
        !Step->collectOffset(Layout, 64, Indices, Offset))
      return Align();
    Pointer = Step->getPointerOperand();
  }
  const auto *Variable = dyn_cast<GlobalVariable>(Pointer);
  if (!Variable)
    return Align();
  unsigned Zeros = std::min<unsigned>(Log2(Variable->getAlign().valueOrOne()),
                                      Offset.countr_zero());
  for (auto &[Index, Scale] : Indices)
    if (Scale.countr_zero() < Zeros)
      Zeros = std::min(
          Zeros, Scale.countr_zero() +
                     computeKnownBits(Index, Layout).countMinTrailingZeros());
  return Align(uint64_t(1) << Zeros);
}

bool inferAlignment(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (Value *Pointer = getLoadStorePointerOperand(&I))
      if (Align Known = alignmentInVariable(Pointer, F.getDataLayout());
          Known > getLoadStoreAlignment(&I)) {
        setLoadStoreAlignment(&I, Known);
        Changed = true;
      }
  return Changed;
}

} // namespace ptxlower
