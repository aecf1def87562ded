//===- RelaxAssembly.cpp - What inline assembly does not do ---------------===//

// Clang assumes that any inline assembly may be a barrier, and that it may or
// may not return. Either doubt forbids most changes to a loop, and all of
// cuda_fp16.h is assembly. The text usually settles both.
//
//   %f = call float asm "cvt.f32.f16 $0, $1;", "=f,h"(i16 %h) convergent
// =>
//   %f = call float asm "cvt.f32.f16 $0, $1;", "=f,h"(i16 %h) willreturn

#include "CodeGen/AssemblyText.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace ptxlower {

static bool isForOneThread(const PTXStatement &S) {
  return S.isArithmetic() || S.Opcode.starts_with(".reg") || S.name() == "ld" ||
         S.name() == "st";
}

static bool goesOn(const PTXStatement &S) {
  return isForOneThread(S) ||
         is_contained({"atom", "red", "shfl", "vote", "mma", "ldmatrix",
                       "stmatrix", "movmatrix", "prefetch"},
                      S.name());
}

bool relaxAssembly(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    AssemblyText Text(I);
    if (Text.Statements.empty())
      continue;
    auto &Call = cast<CallInst>(I);
    if (all_of(Text.Statements, isForOneThread))
      Call.setNotConvergent();
    if (all_of(Text.Statements, goesOn))
      Call.addFnAttr(Attribute::WillReturn);
    if (const PTXStatement &First = Text.Statements.front();
        Text.Statements.size() == 1 && First.Guard.empty() &&
        First.endsThread())
      Call.setDoesNotReturn();
    Changed = true;
  }
  return Changed;
}

} // namespace ptxlower
