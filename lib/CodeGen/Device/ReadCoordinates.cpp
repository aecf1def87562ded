//===- ReadCoordinates.cpp - threadIdx and its kin ------------------------===//

// They are variables of nvcc's types, so that they bind to references and
// templates as they do there. Nothing defines them: each use reads registers.
//
//   %y = load i32, ptr getelementptr (i8, ptr @threadIdx, i64 4)
// =>
//   %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()

#include "CodeGen/Passes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace ptxlower {

using Registers = std::array<Intrinsic::ID, 3>;

static constexpr std::pair<StringRef, Registers> Variables[] = {
#define VARIABLE(NAME, REGISTER)                                               \
  {                                                                            \
    NAME, {                                                                    \
      Intrinsic::nvvm_read_ptx_sreg_##REGISTER##_x,                            \
          Intrinsic::nvvm_read_ptx_sreg_##REGISTER##_y,                        \
          Intrinsic::nvvm_read_ptx_sreg_##REGISTER##_z                         \
    }                                                                          \
  }
    VARIABLE("threadIdx", tid), VARIABLE("blockIdx", ctaid),
    VARIABLE("blockDim", ntid), VARIABLE("gridDim", nctaid)};

static void replaceLoads(Constant &Address, const Registers &Members,
                         const DataLayout &Layout) {
  APInt Offset(Layout.getIndexTypeSizeInBits(Address.getType()), 0);
  Address.stripAndAccumulateConstantOffsets(Layout, Offset,
                                            /*AllowNonInbounds=*/true);
  for (User *U : make_early_inc_range(Address.users()))
    if (isa<ConstantExpr>(U) && U->getType()->isPointerTy()) {
      replaceLoads(cast<Constant>(*U), Members, Layout);
    } else if (auto *Load = dyn_cast<LoadInst>(U);
               Load && Load->getType()->isIntegerTy(32) &&
               Offset.ult(sizeof(uint32_t) * Members.size()) &&
               Offset.urem(sizeof(uint32_t)) == 0) {
      Load->replaceAllUsesWith(IRBuilder<>(Load).CreateIntrinsic(
          Members[Offset.getZExtValue() / sizeof(uint32_t)], {}));
      Load->eraseFromParent();
    }
}

static Value *copyIn(Function &F, Type *Pointer, const Registers &Members) {
  IRBuilder<> Builder(&F.getEntryBlock().front());
  Type *Triple = ArrayType::get(Builder.getInt32Ty(), Members.size());
  Value *Copy = Builder.CreateAlloca(Triple);
  // Debug information wants a position on each call.
  if (DISubprogram *Info = F.getSubprogram())
    Builder.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), 0, 0, Info));
  for (auto [Index, Register] : enumerate(Members))
    Builder.CreateStore(Builder.CreateIntrinsic(Register, {}),
                        Builder.CreateConstGEP2_32(Triple, Copy, 0, Index));
  return Builder.CreateAddrSpaceCast(Copy, Pointer);
}

void readCoordinates(Module &M, const PassContext &) {
  for (const auto &[Name, Members] : Variables) {
    GlobalVariable *Variable = M.getNamedGlobal(Name);
    if (!Variable || !Variable->hasExternalWeakLinkage())
      continue;
    replaceLoads(*Variable, Members, M.getDataLayout());
    convertUsersOfConstantsToInstructions(Variable);
    DenseMap<Function *, Value *> Copies;
    for (User *U : make_early_inc_range(Variable->users()))
      // Clang reaches a variable of the device only through such a cast.
      if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U)) {
        Value *&Copy = Copies[Cast->getFunction()];
        if (!Copy)
          Copy = copyIn(*Cast->getFunction(), Cast->getType(), Members);
        Cast->replaceAllUsesWith(Copy);
        Cast->eraseFromParent();
      }
    Variable->removeDeadConstantUsers();
    if (Variable->use_empty())
      Variable->eraseFromParent();
  }
}

} // namespace ptxlower
