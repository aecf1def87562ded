//===- ExpandVideoInstructions.cpp - Packed integer arithmetic ------------===//

// Clang's __vsubss4 and its kin are PTX's video instructions, which no current
// GPU has: ptxas computes them lane by lane. Arithmetic on the whole word takes
// a fraction of that, if carries are kept out of each lane's top bit.
//
//   %s = call i32 asm "vadd4.u32.u32.u32 $0,$1,$2,$3;"(i32 %a, i32 %b, i32 0)
// =>
//   %s = ((%a & 0x7f7f7f7f) + (%b & 0x7f7f7f7f)) ^ ((%a ^ %b) & 0x80808080)

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace ptxlower {
namespace {

/// A value that builds an instruction for each operator.
struct Word {
  IRBuilderBase &Builder;
  Value *V;

  Word with(Value *Other) const { return {Builder, Other}; }
  Word constant(uint32_t Bits) const { return with(Builder.getInt32(Bits)); }
  Word operator~() const { return with(Builder.CreateNot(V)); }
  Word operator&(Word B) const { return with(Builder.CreateAnd(V, B.V)); }
  Word operator|(Word B) const { return with(Builder.CreateOr(V, B.V)); }
  Word operator^(Word B) const { return with(Builder.CreateXor(V, B.V)); }
  Word operator+(Word B) const { return with(Builder.CreateAdd(V, B.V)); }
  Word operator-(Word B) const { return with(Builder.CreateSub(V, B.V)); }
  Word operator>>(unsigned N) const { return with(Builder.CreateLShr(V, N)); }
};

/// A condition is a word in which only the top bit of each lane counts.
struct Lanes {
  unsigned Bits;
  bool IsSigned;
  Word Tops;

  Word add(Word A, Word B) const {
    return ((A & ~Tops) + (B & ~Tops)) ^ ((A ^ B) & Tops);
  }
  Word subtract(Word A, Word B) const {
    return ((A | Tops) - (B & ~Tops)) ^ (~(A ^ B) & Tops);
  }
  Word differ(Word A, Word B) const {
    return (((A ^ B) & ~Tops) + ~Tops) | (A ^ B);
  }
  Word less(Word A, Word B) const {
    Word LowBitsAreLess = ~((A | Tops) - (B & ~Tops));
    return ((A ^ B) & (IsSigned ? A : B)) | (~(A ^ B) & LowBitsAreLess);
  }
  Word toBoolean(Word Condition) const {
    return (Condition & Tops) >> (Bits - 1);
  }
  /// These selectors of prmt copy a byte's sign to all of its bits.
  Word toMask(Word Condition) const {
    return Tops.with(Tops.Builder.CreateIntrinsic(
        Intrinsic::nvvm_prmt, {Condition.V, Tops.constant(0).V,
                               Tops.constant(Bits == 8 ? 0xba98 : 0xbb99).V}));
  }
  Word select(Word Condition, Word IfTrue, Word IfFalse) const {
    Word Mask = toMask(Condition);
    return (IfTrue & Mask) | (IfFalse & ~Mask);
  }
  /// A signed result overflows in the direction of its first operand's sign.
  Word saturate(Word Overflows, Word First, Word Result) const {
    return select(Overflows, toMask(First) ^ ~Tops, Result);
  }

  std::optional<Word> compute(StringRef Operation, Word A, Word B) const;
};

} // namespace

std::optional<Word> Lanes::compute(StringRef Operation, Word A, Word B) const {
  if (Operation == "add")
    return add(A, B);
  if (Operation == "sub")
    return subtract(A, B);
  if (Operation == "add.sat") {
    Word Sum = add(A, B);
    return IsSigned ? saturate(~(A ^ B) & (A ^ Sum), A, Sum)
                    : Sum | toMask((A & B) | ((A | B) & ~Sum));
  }
  if (Operation == "sub.sat") {
    Word Difference = subtract(A, B);
    return IsSigned ? saturate((A ^ B) & (A ^ Difference), A, Difference)
                    : Difference & ~toMask(less(A, B));
  }
  if (Operation == "min" || Operation == "max")
    return select(Operation == "min" ? less(A, B) : less(B, A), A, B);
  // The GPU has this one for unsigned bytes.
  if (Operation == "absdiff" && (IsSigned || Bits != 8)) {
    Word Swapped = (A ^ B) & toMask(less(A, B));
    return subtract(A ^ Swapped, B ^ Swapped);
  }
  if (Operation == "avrg" && !IsSigned)
    return (A | B) - (((A ^ B) >> 1) & ~Tops);
  if (Operation == "set.ne" || Operation == "set.eq")
    return toBoolean(Operation == "set.ne" ? differ(A, B) : ~differ(A, B));
  if (Operation == "set.lt" || Operation == "set.ge")
    return toBoolean(Operation == "set.lt" ? less(A, B) : ~less(A, B));
  if (Operation == "set.gt" || Operation == "set.le")
    return toBoolean(Operation == "set.gt" ? less(B, A) : ~less(B, A));
  return std::nullopt;
}

static bool expand(CallInst &Call) {
  // Without a selector or a mask, the last operand plays no part.
  static const Regex Form(R"(^v([a-z]+)([24])(\.[su]32)\3\3?(\.[a-z]+)? +)"
                          R"(\$0, *\$1, *\$2, *\$3;$)");
  const auto *Asm = cast<InlineAsm>(Call.getCalledOperand());
  SmallVector<StringRef, 5> Parts;
  if (!Asm->getAsmString().starts_with("v") || Asm->hasSideEffects() ||
      Asm->getConstraintString() != "=r,r,r,r" ||
      !Call.getType()->isIntegerTy(32) ||
      any_of(Call.args(),
             [](Value *V) { return !V->getType()->isIntegerTy(32); }) ||
      !Form.match(Asm->getAsmString(), &Parts))
    return false;
  IRBuilder<> Builder(&Call);
  Word A{Builder, Call.getArgOperand(0)};
  bool IsBytes = Parts[2] == "4";
  Lanes Packed{IsBytes ? 8U : 16U, Parts[3] == ".s32",
               A.constant(IsBytes ? 0x80808080 : 0x80008000)};
  std::optional<Word> Result = Packed.compute((Parts[1] + Parts[4]).str(), A,
                                              A.with(Call.getArgOperand(1)));
  if (!Result)
    return false;
  Call.replaceAllUsesWith(Result->V);
  Call.eraseFromParent();
  return true;
}

bool expandVideoInstructions(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
      Changed |= expand(*Call);
  return Changed;
}

} // namespace ptxlower
