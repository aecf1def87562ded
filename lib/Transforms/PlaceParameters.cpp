//===- PlaceParameters.cpp - A struct parameter is copied only if written -===//

// A kernel's parameters are constant. One that goes by value to an inlined
// function is copied to local memory, and an index that is no constant keeps it
// there. If neither is ever written, the parameter serves for both.
//
//   call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 104, i1 false)
//   %p = getelementptr i32, ptr %copy, i64 %i
// =>
//   %p = getelementptr i32, ptr %parameter, i64 %i
//
// One that is written does need a copy. The backend would make it after the
// optimizer has run, too late to split it into registers.
//
//   store i32 0, ptr %parameter
// =>
//   call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 72, i1 false)
//   store i32 0, ptr %copy

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

/// Whether \p Object is only read, but for \p Copy, which may fill it.
static bool isOnlyRead(const Value &Object, const MemCpyInst *Copy) {
  SmallSetVector<const Value *, 16> Places;
  Places.insert(&Object);
  for (size_t I = 0; I < Places.size(); ++I)
    for (const Use &U : Places[I]->uses()) {
      const auto *By = cast<Instruction>(U.getUser());
      const auto *Transfer = dyn_cast<MemCpyInst>(By);
      if (isa<GetElementPtrInst>(By))
        Places.insert(By);
      else if (By != Copy && !By->isLifetimeStartOrEnd() &&
               !(isa<LoadInst>(By) && !By->isVolatile()) &&
               !(Transfer && &U == &Transfer->getRawSourceUse()))
        return false;
    }
  return true;
}

static bool forward(MemCpyInst &Copy) {
  const DataLayout &Layout = Copy.getDataLayout();
  auto *Slot = dyn_cast<AllocaInst>(Copy.getRawDest());
  const auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  int64_t Offset = 0;
  auto *Parameter = dyn_cast<Argument>(
      GetPointerBaseWithConstantOffset(Copy.getRawSource(), Offset, Layout));
  if (!Slot || !Length || !Parameter || Copy.isVolatile() ||
      !isKernelParameter(Parameter) || !Parameter->hasByValAttr() ||
      Slot->getAllocationSize(Layout) !=
          TypeSize::getFixed(Length->getZExtValue()) ||
      commonAlignment(Parameter->getParamAlign().valueOrOne(), Offset) <
          Slot->getAlign() ||
      !isOnlyRead(*Slot, &Copy) || !isOnlyRead(*Parameter, nullptr))
    return false;
  IRBuilder<> Builder(Slot);
  Value *Original = Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(),
                                                       Parameter, Offset);
  for (User *U : make_early_inc_range(Slot->users()))
    if (U == &Copy || cast<Instruction>(U)->isLifetimeStartOrEnd())
      cast<Instruction>(U)->eraseFromParent();
  Slot->replaceAllUsesWith(Original);
  Slot->eraseFromParent();
  return true;
}

static Argument *parameterWrittenBy(Instruction &I) {
  auto *Fill = dyn_cast<MemIntrinsic>(&I);
  if (!Fill && !isa<StoreInst>(I))
    return nullptr;
  auto *Parameter = dyn_cast<Argument>(getUnderlyingObject(
      Fill ? Fill->getRawDest() : getLoadStorePointerOperand(&I)));
  return Parameter && Parameter->hasByValAttr() &&
                 !Parameter->getAttributes().hasAttribute("nvvm.grid_constant")
             ? Parameter
             : nullptr;
}

static void makeCopy(Argument &Parameter) {
  BasicBlock &Entry = Parameter.getParent()->front();
  IRBuilder<> Builder(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  AllocaInst *Copy = Builder.CreateAlloca(Parameter.getParamByValType());
  MaybeAlign Alignment = Parameter.getParamAlign();
  Copy->setAlignment(std::max(Copy->getAlign(), Alignment.valueOrOne()));
  Parameter.replaceAllUsesWith(Copy);
  Builder.CreateMemCpy(
      Copy, Copy->getAlign(), &Parameter, Alignment,
      Parameter.getPassPointeeByValueCopySize(Entry.getDataLayout()));
}

bool placeParameters(Function &F, const PassContext &) {
  if (!F.hasKernelCallingConv())
    return false;
  SmallVector<MemCpyInst *> Copies;
  SmallSetVector<Argument *, 4> Written;
  for (Instruction &I : instructions(F))
    if (Argument *Parameter = parameterWrittenBy(I))
      Written.insert(Parameter);
    else if (auto *Copy = dyn_cast<MemCpyInst>(&I))
      Copies.push_back(Copy);
  bool Changed = !Written.empty();
  for (MemCpyInst *Copy : Copies)
    Changed |= forward(*Copy);
  for (Argument *Parameter : Written)
    makeCopy(*Parameter);
  return Changed;
}

} // namespace ptxlower
