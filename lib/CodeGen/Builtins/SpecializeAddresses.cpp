//===- SpecializeAddresses.cpp - State spaces for lowered builtins --------===//

// LLVM infers state spaces for loads and stores, but not for the pointers of
// most intrinsics. A cast at the call is enough: the backend's own inference
// then moves the address arithmetic into that space.
//
//   call … @llvm.nvvm.wmma.….load.a.….p0(ptr %tile, i32 16)
// =>
//   %shared = addrspacecast ptr %tile to ptr addrspace(3)
//   call … @llvm.nvvm.wmma.….load.a.….p3(ptr addrspace(3) %shared, i32 16)

#include "CodeGen/Builtins/OperandTags.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

static void specialize(IntrinsicInst &Call, const TaggedArgument &Argument) {
  ArrayRef<StringRef> Overloads = Argument.Source->Lower.Overloads;
  const StringRef *Overload = find(Overloads, Argument.Op->Name);
  if (Argument.Op->Kind != Role::Address || Overload == Overloads.end())
    return;
  Value *Pointer = Call.getArgOperand(Argument.Position);
  ArrayRef<Space> Legal = Argument.Op->Spaces;
  Space Proven = Legal.size() == 1 ? Legal.front() : provenSpace(Pointer);
  SmallVector<Type *, 2> Types;
  if (!is_contained(Legal, Proven) ||
      !Intrinsic::getIntrinsicSignature(Call.getCalledFunction(), Types))
    return;

  IRBuilder<> Builder(&Call);
  Pointer = castToSpace(Builder, Pointer, Proven);
  Types[Overload - Overloads.begin()] = Pointer->getType();
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Call.getIntrinsicID(), Types));
  Call.setArgOperand(Argument.Position, Pointer);
}

/// PTX ISA, "Shared State Space": an address in this block is a cluster address
/// as it stands. LLVM would convert it by way of a generic one.
static void keepLocalAddress(CallInst &Call, unsigned Position) {
  auto *Cast = dyn_cast<AddrSpaceCastOperator>(Call.getArgOperand(Position));
  if (!Cast ||
      Cast->getDestAddressSpace() !=
          static_cast<unsigned>(Space::SharedCluster) ||
      provenSpace(Cast->getPointerOperand()) != Space::Shared)
    return;
  IRBuilder<> Builder(&Call);
  Value *Address =
      castToSpace(Builder, Cast->getPointerOperand(), Space::Shared);
  Call.setArgOperand(
      Position, reinterpretAddress(Builder, Address, Space::SharedCluster));
}

/// Some intrinsics take a barrier of the cluster as a shared pointer, and only
/// cvta.to.shared::cluster converts the generic address of a remote one.
static void keepRemoteAddress(CallInst &Call, const TaggedArgument &Argument) {
  auto *Cast =
      dyn_cast<AddrSpaceCastInst>(Call.getArgOperand(Argument.Position));
  if (!Cast || !is_contained(Argument.Op->Spaces, Space::SharedCluster) ||
      declaredSpace(Cast) != Space::Shared ||
      provenSpace(Cast->getPointerOperand()) == Space::Shared)
    return;
  IRBuilder<> Builder(&Call);
  Value *Address =
      castToSpace(Builder, Cast->getPointerOperand(), Space::SharedCluster);
  Call.setArgOperand(Argument.Position,
                     reinterpretAddress(Builder, Address, Space::Shared));
}

/// Lets a variable's address reach PTX as [name+offset].
static void foldConstantAddresses(CallInst &Call) {
  for (Use &Argument : Call.args())
    if (isa<ConstantExpr>(Argument) && Argument->getType()->isPointerTy()) {
      IRBuilder<> Builder(&Call);
      Argument = castToSpace(
          Builder, Argument,
          static_cast<Space>(Argument->getType()->getPointerAddressSpace()));
    }
}

void specializeAddresses(Function &F, const PassContext &Context) {
  if (Context.options().KeepIR)
    return;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    for (const TaggedArgument &Argument : taggedArguments(*Call)) {
      if (auto *Intrinsic = dyn_cast<IntrinsicInst>(Call))
        specialize(*Intrinsic, Argument);
      keepLocalAddress(*Call, Argument.Position);
      keepRemoteAddress(*Call, Argument);
    }
    foldConstantAddresses(*Call);
  }
}

} // namespace ptxlower
