//===- StateSpaces.cpp - Where a pointer provably points ------------------===//

#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace ptxlower {

/// Bounds each search, so that compile time stays linear.
static constexpr unsigned MaxSteps = 256;

/// The only value that \p Slot ever holds, if nothing else can write it.
static const Value *onlyStoredValue(const AllocaInst &Slot) {
  if (Slot.hasNUsesOrMore(MaxSteps))
    return nullptr;
  const Value *Stored = nullptr;
  for (const User *U : Slot.users()) {
    if (const auto *Store = dyn_cast<StoreInst>(U)) {
      if (Stored || Store->getValueOperand() == &Slot)
        return nullptr;
      Stored = Store->getValueOperand();
    } else if (!isa<LoadInst>(U) &&
               !cast<Instruction>(U)->isLifetimeStartOrEnd()) {
      return nullptr;
    }
  }
  return Stored;
}

const Value *lookThroughSpills(const Value *V) {
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    const auto *Load = dyn_cast<LoadInst>(V);
    const auto *Slot = Load && Load->isSimple()
                           ? dyn_cast<AllocaInst>(Load->getPointerOperand())
                           : nullptr;
    const Value *Stored = Slot ? onlyStoredValue(*Slot) : nullptr;
    if (!Stored || Stored->getType() != V->getType())
      break;
    V = Stored;
  }
  return V;
}

bool isKernelParameter(const Value *V) {
  const auto *Parameter = dyn_cast<Argument>(V);
  return Parameter && Parameter->getParent()->hasKernelCallingConv();
}

/// The host can pass nothing but global addresses.
static bool comesFromHost(const Value *V) {
  if (isKernelParameter(V))
    return !cast<Argument>(V)->hasByValAttr();
  const auto *Load = dyn_cast<LoadInst>(V);
  const Value *Base =
      Load ? getUnderlyingObject(Load->getPointerOperand()) : nullptr;
  return Base && isKernelParameter(Base) &&
         cast<Argument>(Base)->hasByValAttr() &&
         cast<Argument>(Base)->onlyReadsMemory();
}

/// Adds what every caller passes for \p Parameter, if all callers are known.
static bool appendActuals(const Argument &Parameter,
                          SmallVectorImpl<const Value *> &Sources) {
  const Function &F = *Parameter.getParent();
  if (!F.hasLocalLinkage() || isKernelParameter(&Parameter) ||
      Parameter.hasByValAttr() || F.hasNUsesOrMore(MaxSteps))
    return false;
  for (const Use &U : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U) ||
        Call->getFunctionType() != F.getFunctionType())
      return false;
    Sources.push_back(Call->getArgOperand(Parameter.getArgNo()));
  }
  return true;
}

/// Adds the pointers that \p V is made from. Returns false for an origin.
static bool appendSources(const Value *V,
                          SmallVectorImpl<const Value *> &Sources) {
  if (isa<GEPOperator, AddrSpaceCastOperator, FreezeInst>(V))
    Sources.push_back(cast<User>(V)->getOperand(0));
  else if (const auto *Phi = dyn_cast<PHINode>(V))
    append_range(Sources, Phi->incoming_values());
  else if (const auto *Select = dyn_cast<SelectInst>(V))
    Sources.append({Select->getTrueValue(), Select->getFalseValue()});
  else if (const auto *Parameter = dyn_cast<Argument>(V))
    return appendActuals(*Parameter, Sources);
  else
    return false;
  return true;
}

bool isSystemCall(const Function &F) {
  return is_contained({"vprintf", "malloc", "free", "__assertfail"},
                      F.getName());
}

Space declaredSpace(const Value *Pointer) {
  return static_cast<Space>(Pointer->getType()->getPointerAddressSpace());
}

static Space spaceOfOrigin(const Value *V) {
  if (isa<AllocaInst>(V))
    return Space::Local;
  if (declaredSpace(V) == Space::Generic && comesFromHost(V))
    return Space::Global;
  return declaredSpace(V);
}

Space provenSpace(const Value *Pointer) {
  // Origins outrank types, so that a wrong cast does not hide a fault.
  SmallVector<const Value *, 8> Worklist = {Pointer};
  SmallPtrSet<const Value *, 8> Seen;
  Space Found = Space::Generic;
  while (!Worklist.empty()) {
    const Value *V = lookThroughSpills(Worklist.pop_back_val());
    if (!Seen.insert(V).second || isa<UndefValue>(V))
      continue;
    if (Seen.size() > MaxSteps)
      return declaredSpace(Pointer);
    if (appendSources(V, Worklist))
      continue;
    Space Origin = spaceOfOrigin(V);
    if (Origin == Space::Generic ||
        (Found != Space::Generic && Found != Origin))
      return declaredSpace(Pointer);
    Found = Origin;
  }
  return Found == Space::Generic ? declaredSpace(Pointer) : Found;
}

Value *castToSpace(IRBuilderBase &Builder, Value *Pointer, Space S) {
  PointerType *Type = Builder.getPtrTy(static_cast<unsigned>(S));
  // The backend simplifies casts of instructions, but not of constants.
  if (isa<ConstantExpr>(Pointer)) {
    const DataLayout &Layout = Builder.GetInsertBlock()->getDataLayout();
    APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
    Value *Base = Pointer->stripAndAccumulateConstantOffsets(
        Layout, Offset, /*AllowNonInbounds=*/true);
    if (Base->getType() == Type)
      return Builder.CreatePtrAdd(Base, Builder.getInt(Offset));
  }
  return Builder.CreateAddrSpaceCast(Pointer, Type);
}

Value *reinterpretAddress(IRBuilderBase &Builder, Value *Pointer, Space S) {
  return Builder.CreateIntToPtr(
      Builder.CreatePtrToInt(Pointer, Builder.getInt64Ty()),
      Builder.getPtrTy(static_cast<unsigned>(S)));
}

} // namespace ptxlower
