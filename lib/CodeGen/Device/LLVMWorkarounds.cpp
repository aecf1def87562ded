//===- LLVMWorkarounds.cpp - Keeps code away from LLVM 22's own faults ----===//

// Each workaround names the pull request of llvm-project that ends it, if
// there is one.

#include "CodeGen/FloatingPoint.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

/// Pull 181899. InstCombine compares the bits of `bitcast(x) == 0.0`, although
/// a denormal that is flushed equals zero too.
void shieldComparisons(Function &F, const PassContext &) {
  if (!flushesDenormals(F))
    return;
  for (Instruction &I : instructions(F))
    if (Value *Real = nullptr;
        match(&I, m_FCmp(m_Value(Real), m_AnyZeroFP())) &&
        Real->getType()->isFloatTy() && cast<FCmpInst>(I).isEquality() &&
        isa<BitCastInst>(lookThroughSpills(Real)))
      I.setOperand(
          0, IRBuilder<>(&I).CreateArithmeticFence(Real, Real->getType()));
}

static bool countsShift(const Value &V) {
  return any_of(V.uses(), [](const Use &U) {
    const auto *By = cast<Instruction>(U.getUser());
    return (By->isLogicalShift() && U.getOperandNo() == 1) ||
           (isa<TruncInst>(By) && countsShift(*By));
  });
}

/// Pull 201165. The backend drops the test in `n < 64 ? x << n : 0`, since a
/// shift clamps its count. But it has only the low 32 bits of that count.
static void keepShiftGuard(ICmpInst &Test) {
  Value *Count = Test.getOperand(0);
  const APInt *Bound = nullptr;
  if (Count->getType()->isIntegerTy(64) && !isa<Constant>(Count) &&
      Test.isRelational() && match(Test.getOperand(1), m_APInt(Bound)) &&
      Bound->ule(64) && countsShift(*Count) &&
      computeKnownBits(Count, Test.getDataLayout()).countMaxActiveBits() > 32) {
    IRBuilder<> Builder(&Test);
    Test.setOperand(0, makeOpaque(Builder, Count));
  }
}

/// Pull 200924. To widen `x << 31`, the backend multiplies by a signed 2^31,
/// which is negative.
static void keepSignOfShift(Instruction &I) {
  if (match(&I,
            m_NSWShl(m_Value(),
                     m_SpecificInt(I.getType()->getScalarSizeInBits() - 1))) ||
      match(&I, m_NSWMul(m_Value(), m_SignMask())))
    I.setHasNoSignedWrap(false);
}

static bool holdsSharedAddress(const Constant &C) {
  if (isa<GlobalValue>(C))
    return declaredSpace(&C) == Space::Shared;
  return any_of(C.operand_values(), [](const Value *Part) {
    return isa<Constant>(Part) && holdsSharedAddress(*cast<Constant>(Part));
  });
}

/// Makes a choice among constants of a load from a small \p Table.
static void selectEntry(LoadInst &Load, GlobalVariable &Table) {
  constexpr uint64_t MaxEntries = 16;
  const DataLayout &Layout = Load.getDataLayout();
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Offset(64, 0);
  Value *Base = Load.getPointerOperand()->stripPointerCasts();
  for (; isa<GEPOperator>(Base);
       Base = cast<GEPOperator>(Base)->getPointerOperand()->stripPointerCasts())
    if (!cast<GEPOperator>(Base)->collectOffset(Layout, 64, Indices, Offset))
      return;
  if (Base != &Table || Indices.size() != 1)
    return;
  auto [Index, Stride] = Indices.front();
  uint64_t Size = Layout.getTypeAllocSize(Table.getValueType());
  if (!Stride.isStrictlyPositive() || Offset.uge(Stride) ||
      Size / Stride.getZExtValue() > MaxEntries)
    return;
  IRBuilder<> Builder(&Load);
  Value *Chosen = nullptr;
  for (unsigned I = 0; Offset.ult(Size); ++I, Offset += Stride) {
    Constant *Entry = ConstantFoldLoadFromConst(Table.getInitializer(),
                                                Load.getType(), Offset, Layout);
    if (!Entry)
      return;
    Value *Number = ConstantInt::get(Index->getType(), I);
    Chosen = Chosen ? Builder.CreateSelect(Builder.CreateICmpEQ(Index, Number),
                                           Entry, Chosen)
                    : Entry;
  }
  Load.replaceAllUsesWith(Chosen);
  Load.eraseFromParent();
}

/// Pull 220088, for the lookup tables that SimplifyCFG makes of a switch. Clang
/// makes the same of an array's initializer. PTX cannot initialize a variable
/// with a shared address, so each function builds the table for itself.
static void removeSharedTable(GlobalVariable &Table,
                              const PassContext &Context) {
  if (Table.isConstant())
    for (Function &F : *Table.getParent())
      for (Instruction &I : make_early_inc_range(instructions(F)))
        if (auto *Load = dyn_cast<LoadInst>(&I))
          selectEntry(*Load, Table);
  convertUsersOfConstantsToInstructions(&Table);
  DenseMap<Function *, Value *> Copies;
  for (Use &U : make_early_inc_range(Table.uses())) {
    auto *By = dyn_cast<Instruction>(U.getUser());
    if (!By)
      continue;
    if (!Table.isConstant() || !Table.hasGlobalUnnamedAddr())
      return Context.error(By, "a variable that outlives the block is "
                               "initialized with a __shared__ address");
    Value *&Copy = Copies[By->getFunction()];
    if (!Copy) {
      IRBuilder<> Builder(&By->getFunction()->front().front());
      AllocaInst *Slot = Builder.CreateAlloca(Table.getValueType());
      Slot->setAlignment(
          std::max(Slot->getAlign(), Table.getAlign().valueOrOne()));
      Builder.CreateStore(Table.getInitializer(), Slot);
      Copy = Builder.CreateAddrSpaceCast(Slot, Table.getType());
    }
    U.set(Copy);
  }
  if (Table.use_empty())
    Table.eraseFromParent();
}

/// Pulls 201184, 201246 and 222240. The backend writes such a value wrongly, or
/// without its padding.
static bool isMiswritten(Type *T, const DataLayout &Layout) {
  if (T->isAggregateType())
    return any_of(T->subtypes(),
                  [&](Type *Part) { return isMiswritten(Part, Layout); });
  return T->is16bitFPTy() || T->isFP128Ty() || T->getScalarSizeInBits() % 8 ||
         Layout.getTypeSizeInBits(T) != Layout.getTypeAllocSizeInBits(T);
}

/// The same bytes as \p Value has, in types that the backend can write.
static Constant *asPlainData(Constant *Value, const DataLayout &Layout) {
  Type *T = Value->getType();
  if (!isMiswritten(T, Layout))
    return Value;
  Type *Byte = Type::getInt8Ty(T->getContext());
  uint64_t Size = Layout.getTypeAllocSize(T);
  if (Value->isNullValue() || isa<UndefValue>(Value))
    return Constant::getNullValue(ArrayType::get(Byte, Size));
  SmallVector<Constant *> Parts;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset > End)
      Parts.push_back(
          Constant::getNullValue(ArrayType::get(Byte, Offset - End)));
  };
  if (T->isAggregateType()) {
    for (unsigned I = 0; Constant *Part = Value->getAggregateElement(I); ++I) {
      auto *Structure = dyn_cast<StructType>(T);
      uint64_t Offset = Structure ? Layout.getStructLayout(Structure)
                                        ->getElementOffset(I)
                                        .getFixedValue()
                                  : End;
      PadTo(Offset);
      Parts.push_back(asPlainData(Part, Layout));
      End = Offset + Layout.getTypeAllocSize(Part->getType());
    }
  } else {
    auto *Bits = dyn_cast_or_null<ConstantInt>(ConstantFoldCastOperand(
        Instruction::BitCast, Value,
        IntegerType::get(T->getContext(), Layout.getTypeSizeInBits(T)),
        Layout));
    if (!Bits)
      return Value;
    for (APInt Wide = Bits->getValue().zext(8 * Size); End < Size; ++End)
      Parts.push_back(ConstantInt::get(Byte, Wide.extractBits(8, 8 * End)));
  }
  PadTo(Size);
  return ConstantStruct::getAnon(Parts, /*Packed=*/true);
}

/// Pull 201177. The backend makes a loop of the store of a large value that was
/// just loaded, although the two places may overlap.
static void keepLargeLoad(StoreInst &Store) {
  constexpr uint64_t LeastBytes = 128;
  if (auto *Load = dyn_cast<LoadInst>(Store.getValueOperand());
      Load && Load->hasOneUse() &&
      Store.getDataLayout().getTypeStoreSize(Load->getType()) >= LeastBytes)
    Store.setOperand(0, IRBuilder<>(&Store).CreateFreeze(Load));
}

/// The backend follows the known bits of `prmt` to any depth, and along both
/// operands, so the time doubles with each link of a chain.
static void cutPermutations(BasicBlock &Block) {
  constexpr int MaxDepth = 8;
  DenseMap<Value *, int> Depths;
  for (Instruction &I : make_early_inc_range(Block)) {
    int Depth = 0;
    for (Value *Operand : I.operand_values())
      Depth = std::max(Depth, Depths.lookup(Operand));
    const Function *Callee =
        isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
    Depth += Callee && Callee->getName().starts_with("llvm.nvvm.prmt") ? 1 : -1;
    if (Depth > MaxDepth) {
      IRBuilder<> Builder(I.getNextNode());
      Value *Hidden = makeOpaque(Builder, &I);
      I.replaceUsesWithIf(Hidden,
                          [&](Use &U) { return U.getUser() != Hidden; });
    } else if (Depth > 0) {
      Depths[&I] = Depth;
    }
  }
}

void shieldBackend(Module &M, const PassContext &Context) {
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (Variable.hasInitializer() && !Variable.getName().starts_with("llvm.") &&
        holdsSharedAddress(*Variable.getInitializer()))
      removeSharedTable(Variable, Context);
  const DataLayout &Layout = M.getDataLayout();
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() &&
        !isa<UndefValue>(Variable.getInitializer()) &&
        !Variable.getValueType()->isIntegerTy(1) &&
        isMiswritten(Variable.getValueType(), Layout)) {
      Variable.setAlignment(Layout.getPreferredAlign(&Variable));
      Variable.replaceInitializer(
          asPlainData(Variable.getInitializer(), Layout));
    }
  for (Function &F : M) {
    for_each(F, cutPermutations);
    for (Instruction &I : instructions(F)) {
      if (auto *Test = dyn_cast<ICmpInst>(&I))
        keepShiftGuard(*Test);
      if (auto *Store = dyn_cast<StoreInst>(&I))
        keepLargeLoad(*Store);
      keepSignOfShift(I);
    }
  }
}

} // namespace ptxlower
