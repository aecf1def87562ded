//===- LowerAtomics.cpp - Every atomic, in instructions that PTX has ------===//

// LLVM 22's backend drops the ordering and scope of atomicrmw, widens other
// scopes, and fences a relaxed cmpxchg. So no atomic reaches it.
//
//   %old = atomicrmw add ptr %p, i32 1 syncscope("block") release
// =>
//   %old = call i32 asm sideeffect "atom.release.cta.add.u32 $0, [$1], $2;" …

#include "CodeGen/Atomics/AtomicAccess.h"
#include "CodeGen/Atomics/AtomicEmitter.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace ptxlower {
namespace {

/// Lowers one access to global, shared or generic memory.
class AccessLowering {
public:
  AccessLowering(Instruction &I, const AtomicAccess &Access, const Target &T,
                 StringRef Scope, Space Where)
      : I(I), Access(Access), T(T), Where(Where), Builder(&I),
        Emitter(Builder, T, Scope),
        Bits(Builder.getIntNTy(
            I.getDataLayout().getTypeSizeInBits(Access.ValueType))),
        Ordering(Access.Ordering) {}

  std::optional<std::string> findFault() const;
  void lower();

private:
  Value *lowerRMW(AtomicRMWInst &RMW);
  Value *lowerCompareExchange(AtomicCmpXchgInst &CAS);
  Value *globalOrLoop(const AtomicInstruction &Row, Value *Operand,
                      function_ref<Value *(Value *)> Update);
  Value *loop(function_ref<Value *(Value *)> Update);
  Value *onBits(StringRef Operation, ArrayRef<Value *> Operands);
  Value *toBits(Value *V) { return convert(V, Bits); }
  Value *convert(Value *V, Type *To);

  Instruction &I;
  AtomicAccess Access;
  Target T;
  Space Where;
  IRBuilder<> Builder;
  AtomicEmitter Emitter;
  IntegerType *Bits;
  AtomicOrdering Ordering;
};

} // namespace

std::optional<std::string> AccessLowering::findFault() const {
  unsigned Width = Bits->getBitWidth();
  if (!AtomicEmitter::lookup("load", Bits))
    return formatv(
        "PTX has no atomics of {0} bits; the sizes are 8, 16, 32, 64 and 128",
        Width);
  if (Access.Alignment < Width / 8)
    return formatv(
        "this atomic operation is misaligned: it must be aligned to {0} bytes",
        Width / 8);

  // Anything else can be a loop on a 32-bit word.
  StringRef Needed = isa<LoadInst>(I)    ? "load"
                     : isa<StoreInst>(I) ? "store"
                                         : "cas";
  if (Width <= 32 || Emitter.native(Needed, Bits))
    return std::nullopt;
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I);
      RMW && Where == Space::Global &&
      Emitter.native(AtomicRMWInst::getOperationName(RMW->getOperation()),
                     Access.ValueType))
    return std::nullopt;
  return formatv("a {0}-bit atomic operation {1}", Width,
                 Emitter.requirement(*AtomicEmitter::lookup(Needed, Bits))
                     .explainFailure(T));
}

/// Between a value and the integer of its size.
Value *AccessLowering::convert(Value *V, Type *To) {
  const DataLayout &Layout = I.getDataLayout();
  if (V->getType()->isPtrOrPtrVectorTy())
    V = Builder.CreatePtrToInt(V, Layout.getIntPtrType(V->getType()));
  if (!To->isPtrOrPtrVectorTy())
    return Builder.CreateBitCast(V, To);
  return Builder.CreateIntToPtr(
      Builder.CreateBitCast(V, Layout.getIntPtrType(To)), To);
}

/// An operation that does not care what the bits mean.
Value *AccessLowering::onBits(StringRef Operation, ArrayRef<Value *> Operands) {
  SmallVector<Value *, 2> Integers;
  for (Value *V : Operands)
    Integers.push_back(toBits(V));
  Value *Old = Emitter.emit(*Emitter.native(Operation, Bits), Ordering,
                            Access.Pointer, Integers);
  return Old ? convert(Old, Access.ValueType) : nullptr;
}

/// Retries until the memory goes from some value to \p Update of it, and
/// returns that value. Where PTX has no CAS so narrow, the loop swaps the
/// 32-bit word around it and keeps the other bytes.
Value *AccessLowering::loop(function_ref<Value *(Value *)> Update) {
  IntegerType *Word = Emitter.native("cas", Bits) ? Bits : Builder.getInt32Ty();
  Value *Pointer = Access.Pointer;
  Value *Shift = ConstantInt::get(Word, 0);
  if (Word != Bits && Access.Alignment < 4) {
    Value *Byte = Builder.CreateAnd(Builder.CreatePtrToInt(Pointer, Word), 3);
    Type *Index = I.getDataLayout().getIndexType(Pointer->getType());
    Pointer = Builder.CreatePtrAdd(
        Pointer, Builder.CreateNeg(Builder.CreateZExt(Byte, Index)));
    Shift = Builder.CreateShl(Byte, 3);
  }
  Value *Guess = Emitter.emit(*Emitter.native("load", Word),
                              AtomicOrdering::Monotonic, Pointer);

  BasicBlock *Head = Builder.GetInsertBlock();
  BasicBlock *Tail = Head->splitBasicBlock(Builder.GetInsertPoint());
  BasicBlock *Body =
      BasicBlock::Create(I.getContext(), "", Head->getParent(), Tail);
  Head->getTerminator()->setSuccessor(0, Body);
  Builder.SetInsertPoint(Body);
  PHINode *Expected = Builder.CreatePHI(Word, 2);

  Value *OldBits =
      Word == Bits
          ? Expected
          : Builder.CreateTrunc(Builder.CreateLShr(Expected, Shift), Bits);
  Value *Old = convert(OldBits, Access.ValueType);
  Value *Desired = toBits(Update(Old));
  if (Word != Bits) {
    Value *Flipped =
        Builder.CreateZExt(Builder.CreateXor(OldBits, Desired), Word);
    Desired = Builder.CreateXor(Expected, Builder.CreateShl(Flipped, Shift));
  }
  Value *Seen = Emitter.emit(*Emitter.native("cas", Word), Ordering, Pointer,
                             {Expected, Desired});
  Builder.CreateCondBr(Builder.CreateICmpEQ(Seen, Expected), Tail, Body);
  Expected->addIncoming(Guess, Head);
  Expected->addIncoming(Seen, Body);
  Builder.SetInsertPoint(Tail->begin());
  return Old;
}

/// For an instruction that exists in global memory only, and a generic address.
Value *AccessLowering::globalOrLoop(const AtomicInstruction &Row,
                                    Value *Operand,
                                    function_ref<Value *(Value *)> Update) {
  Value *IsGlobal = Builder.CreateIntrinsic(Intrinsic::nvvm_isspacep_global,
                                            {Access.Pointer});
  Instruction *Then = nullptr;
  Instruction *Else = nullptr;
  SplitBlockAndInsertIfThenElse(IsGlobal, &I, &Then, &Else);
  Builder.SetInsertPoint(Then);
  Value *Direct = Emitter.emit(
      Row, Ordering, castToSpace(Builder, Access.Pointer, Space::Global),
      Operand);
  Builder.SetInsertPoint(Else);
  Value *Looped = loop(Update);
  Builder.SetInsertPoint(&I);
  PHINode *Old = Builder.CreatePHI(Access.ValueType, 2);
  Old->addIncoming(Direct, Then->getParent());
  Old->addIncoming(Looped, Else->getParent());
  return Old;
}

Value *AccessLowering::lowerRMW(AtomicRMWInst &RMW) {
  AtomicRMWInst::BinOp Op = RMW.getOperation();
  Value *Operand = RMW.getValOperand();
  if (Op == AtomicRMWInst::Xchg && Emitter.native("xchg", Bits))
    return onBits("xchg", Operand);
  if (Op == AtomicRMWInst::Sub) {
    Op = AtomicRMWInst::Add;
    Operand = Builder.CreateNeg(Operand);
  } else if (Op == AtomicRMWInst::FSub) {
    Op = AtomicRMWInst::FAdd;
    Operand = Builder.CreateFNeg(Operand);
  }

  auto Update = [&](Value *Old) {
    return buildAtomicRMWValue(Op, Builder, Old, Operand);
  };
  const AtomicInstruction *Row =
      Emitter.native(AtomicRMWInst::getOperationName(Op), Access.ValueType);
  if (Row && (!Row->GlobalOnly || Where == Space::Global))
    return Emitter.emit(*Row, Ordering, Access.Pointer, Operand);
  return Row && Where == Space::Generic ? globalOrLoop(*Row, Operand, Update)
                                        : loop(Update);
}

Value *AccessLowering::lowerCompareExchange(AtomicCmpXchgInst &CAS) {
  Value *Expected = CAS.getCompareOperand();
  Value *Desired = CAS.getNewValOperand();
  Value *Old =
      Emitter.native("cas", Bits)
          ? onBits("cas", {Expected, Desired})
          : loop([&](Value *Current) {
              return Builder.CreateSelect(
                  Builder.CreateICmpEQ(Current, Expected), Desired, Current);
            });
  Value *Pair =
      Builder.CreateInsertValue(PoisonValue::get(CAS.getType()), Old, 0);
  return Builder.CreateInsertValue(Pair, Builder.CreateICmpEQ(Old, Expected),
                                   1);
}

void AccessLowering::lower() {
  Access.Pointer = castToSpace(Builder, Access.Pointer, Where);
  // fence.sc releases, so the access itself has only to acquire.
  if (Ordering == AtomicOrdering::SequentiallyConsistent) {
    Emitter.fence(Ordering);
    Ordering =
        isa<StoreInst>(I) ? AtomicOrdering::Monotonic : AtomicOrdering::Acquire;
  }

  if (auto *Store = dyn_cast<StoreInst>(&I))
    onBits("store", Store->getValueOperand());
  else if (auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    I.replaceAllUsesWith(lowerRMW(*RMW));
  else if (auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I))
    I.replaceAllUsesWith(lowerCompareExchange(*CAS));
  else
    I.replaceAllUsesWith(onBits("load", {}));
  I.eraseFromParent();
}

/// For memory that no other thread can write.
static void makePlain(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Store->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    lowerAtomicRMWInst(RMW);
  else
    lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&I));
}

static void lowerFence(FenceInst &Fence, const Target &T, StringRef Scope) {
  IRBuilder<> Builder(&Fence);
  AtomicEmitter Emitter(Builder, T, Scope);
  if (Fence.getSyncScopeID() == SyncScope::SingleThread)
    Emitter.compilerBarrier();
  else
    Emitter.fence(Fence.getOrdering());
  Fence.eraseFromParent();
}

static void lowerAccess(Instruction &I, const AtomicAccess &Access,
                        const Target &T, StringRef Scope,
                        const PassContext &Context) {
  auto Where =
      static_cast<Space>(Access.Pointer->getType()->getPointerAddressSpace());
  if (Where == Space::Generic)
    Where = provenSpace(Access.Pointer);
  // A thread has its own copy of a parameter. Writes to constant memory have
  // been reported.
  const auto *Parameter =
      dyn_cast<Argument>(getUnderlyingObject(Access.Pointer));
  if ((Parameter && Parameter->hasByValAttr()) || Where == Space::Local ||
      Where == Space::Constant)
    return makePlain(I);
  if (!is_contained(
          {Space::Generic, Space::Global, Space::Shared, Space::SharedCluster},
          Where))
    return Context.reject(I, "address space " +
                                 Twine(static_cast<unsigned>(Where)) +
                                 " has no atomics");
  if (Where == Space::SharedCluster && !Clusters.isMetBy(T))
    return Context.reject(I, "shared::cluster memory " +
                                 Clusters.explainFailure(T));

  AccessLowering Lowering(I, Access, T, Scope, Where);
  if (std::optional<std::string> Fault = Lowering.findFault())
    return Context.reject(I, *Fault);
  Lowering.lower();
}

void lowerAtomics(Function &F, const PassContext &Context) {
  SmallVector<Instruction *> Atomics;
  for (Instruction &I : instructions(F))
    if (I.isAtomic())
      Atomics.push_back(&I);
  if (Atomics.empty() || Context.options().KeepIR)
    return;

  Target T = Context.target(F);
  // Backwards, so that each loop splits off a short block.
  for (Instruction *I : reverse(Atomics)) {
    StringRef Name = F.getContext()
                         .getSyncScopeName(getAtomicSyncScopeID(I).value_or(
                             SyncScope::System))
                         .value_or("");
    std::optional<StringRef> Scope = ptxScope(Name, T);
    if (!Scope)
      Context.reject(*I, "syncscope \"" + Name +
                             "\" is not \"singlethread\", \"block\", "
                             "\"cluster\" or \"device\"");
    else if (std::optional<AtomicAccess> Access = AtomicAccess::of(*I))
      lowerAccess(*I, *Access, T, *Scope, Context);
    else
      lowerFence(cast<FenceInst>(*I), T, *Scope);
  }
}

} // namespace ptxlower
