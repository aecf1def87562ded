//===- FoldAssemblyOffsets.cpp - Offsets in the addresses of assembly -----===//

// The backend folds a constant offset into a load, but cannot see into inline
// assembly. LLVM then hoists each address of an unrolled tile out of its loop,
// and they fill the registers.
//
//   %row = getelementptr i8, ptr %tile, i64 64
//   call asm "ldmatrix… {$0}, [$1];", "=r,l"(ptr %row)
// =>
//   call asm "ldmatrix… {$0}, [$1+64];", "=r,l"(ptr %tile)

#include "CodeGen/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

namespace {

struct Address {
  Value *Base;
  uint64_t Offset = 0;
};

/// Rewrites a value as a base and a constant. Each part of the base is computed
/// where the part that it replaces was, so it is as invariant as before.
class Splitter {
public:
  Address split(Value *V, unsigned Depth = 0);

private:
  Address splitInstruction(Instruction &I, unsigned Depth);

  DenseMap<Value *, Address> Known;
};

} // namespace

Address Splitter::split(Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return {V};
  if (!Known.contains(V)) {
    Address Result = splitInstruction(*I, Depth + 1);
    Known[V] = Result;
  }
  return Known[V];
}

Address Splitter::splitInstruction(Instruction &I, unsigned Depth) {
  auto With = [&](Address First) -> Address {
    if (!First.Offset)
      return {&I};
    Instruction *Copy = I.clone();
    Copy->setOperand(0, First.Base);
    Copy->dropPoisonGeneratingFlags();
    Copy->insertBefore(I.getIterator());
    return {Copy, First.Offset};
  };
  Value *X = nullptr;
  Value *Y = nullptr;
  const APInt *C = nullptr;
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    Address Pointer = split(GEP->getPointerOperand(), Depth);
    APInt Bytes(I.getDataLayout().getIndexTypeSizeInBits(I.getType()), 0);
    if (GEP->accumulateConstantOffset(I.getDataLayout(), Bytes))
      return {Pointer.Base, Pointer.Offset + Bytes.getSExtValue()};
    return With(Pointer);
  }
  // An address converts to another state space only if it lies in its object.
  if (isa<AddrSpaceCastInst>(I)) {
    const auto *GEP = dyn_cast<GetElementPtrInst>(I.getOperand(0));
    APInt Bytes(64, 0);
    if (GEP && GEP->isInBounds() && GEP->getAddressSpace() == 0 &&
        GEP->accumulateConstantOffset(I.getDataLayout(), Bytes))
      return With({GEP->getOperand(0), Bytes.getZExtValue()});
    return {&I};
  }
  if (!I.getType()->isIntegerTy(32) && !I.getType()->isIntegerTy(64))
    return {&I};
  // Only a conversion that does not widen wraps as the sum does.
  if (isa<TruncInst, PtrToIntInst>(I) &&
      I.getDataLayout().getTypeSizeInBits(I.getOperand(0)->getType()) >=
          I.getType()->getPrimitiveSizeInBits())
    return With(split(I.getOperand(0), Depth));
  if (match(&I, m_Shl(m_Value(X), m_APInt(C))) && C->ult(32)) {
    Address Index = split(X, Depth);
    return With({Index.Base, Index.Offset << C->getZExtValue()});
  }
  if (!match(&I, m_AddLike(m_Value(X), m_Value(Y))))
    return {&I};
  Address Left = split(X, Depth);
  if (match(Y, m_APInt(C)))
    return {Left.Base, Left.Offset + C->getSExtValue()};
  Address Right = split(Y, Depth);
  if (!Left.Offset && !Right.Offset)
    return {&I};
  return {IRBuilder<>(&I).CreateAdd(Left.Base, Right.Base),
          Left.Offset + Right.Offset};
}

/// Whether \p Text has the operand \p Name, and not just one with more digits.
static bool mentions(StringRef Text, StringRef Name) {
  for (size_t At = Text.find(Name); At != StringRef::npos;
       At = Text.find(Name, At + 1))
    if (Text.substr(At + Name.size(), 1).take_while(isDigit).empty())
      return true;
  return false;
}

/// Where operand \p Number ends, if its only use is as the address of an
/// instruction that takes an offset.
static std::optional<size_t> findAddress(StringRef Text, unsigned Number) {
  static const Regex Access(
      "(^|[^a-z_.:%])(ld|ldu|st|ldmatrix|stmatrix|cp\\.async|atom|red)\\.");
  std::string Name = "$" + utostr(Number);
  size_t At = Text.find("[" + Name + "]");
  if (At == StringRef::npos || Text.contains("${" + utostr(Number)))
    return std::nullopt;
  size_t End = At + 1 + Name.size();
  StringRef Before = Text.take_front(At);
  StringRef Statement = Before.substr(Before.rfind(';') + 1);
  if (mentions(Before, Name) || mentions(Text.substr(End), Name) ||
      !Access.match(Statement) || Statement.contains(".bulk") ||
      Statement.contains(".param"))
    return std::nullopt;
  return End;
}

static void fold(CallInst &Call, Splitter &Addresses,
                 SmallVectorImpl<WeakTrackingVH> &Replaced) {
  constexpr unsigned OffsetBits = 23;
  const auto *Asm = cast<InlineAsm>(Call.getCalledOperand());
  std::string Text = Asm->getAsmString().str();
  unsigned Position = 0;
  for (auto [Number, Constraint] : enumerate(Asm->ParseConstraints())) {
    if (!Constraint.hasArg())
      continue;
    Use &Operand = Call.getArgOperandUse(Position++);
    bool Is32 = Constraint.Codes == InlineAsm::ConstraintCodeVector{"r"};
    if (Constraint.isIndirect || !isa<Instruction>(Operand) ||
        !(Is32 || Constraint.Codes == InlineAsm::ConstraintCodeVector{"l"}) ||
        Call.getDataLayout().getTypeSizeInBits(Operand->getType()) !=
            (Is32 ? 32 : 64))
      continue;
    std::optional<size_t> End = findAddress(Text, Number);
    if (!End)
      continue;
    Address Parts = Addresses.split(Operand);
    int64_t Offset = SignExtend64(Parts.Offset, Is32 ? 32 : 64);
    // One of the two is left unused.
    Replaced.append({Operand.get(), Parts.Base});
    if (!Offset || !isInt<OffsetBits>(Offset))
      continue;
    Text.insert(*End, "+" + itostr(Offset));
    Operand.set(Parts.Base);
    // What was known of the address does not hold for its base.
    Call.setAttributes(Call.getAttributes().removeParamAttributes(
        Call.getContext(), Position - 1));
  }
  Call.setCalledOperand(InlineAsm::get(
      Asm->getFunctionType(), Text, Asm->getConstraintString(),
      Asm->hasSideEffects(), Asm->isAlignStack(), Asm->getDialect()));
}

bool foldAssemblyOffsets(Function &F, const PassContext &) {
  Splitter Addresses;
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->isInlineAsm() &&
        cast<InlineAsm>(Call->getCalledOperand())->getAsmString().contains('['))
      fold(*Call, Addresses, Replaced);
  bool Changed = !Replaced.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
  return Changed;
}

} // namespace ptxlower
