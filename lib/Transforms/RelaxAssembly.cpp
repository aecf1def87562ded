//===- RelaxAssembly.cpp - Assembly that involves one thread --------------===//

// Clang marks all inline assembly as convergent, in case it is a barrier. That
// forbids most changes to a loop, and all of cuda_fp16.h is assembly.
//
//   %f = call float asm "cvt.f32.f16 $0, $1;", "=f,h"(i16 %h) convergent
// =>
//   %f = call float asm "cvt.f32.f16 $0, $1;", "=f,h"(i16 %h)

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

bool relaxAssembly(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isInlineAsm() || !Call->isConvergent())
      continue;
    AssemblyText Text(I);
    if (!Text.Statements.empty() && all_of(Text.Statements, isForOneThread)) {
      Call->setNotConvergent();
      Changed = true;
    }
  }
  return Changed;
}

} // namespace ptxlower
