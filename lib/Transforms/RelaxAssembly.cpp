//===- RelaxAssembly.cpp - Assembly that involves one thread --------------===//

// Clang marks all inline assembly as convergent, in case it is a barrier. That
// forbids most changes to a loop, and all of cuda_fp16.h is assembly.
//
//   %f = call float asm "cvt.f32.f16 $0, $1;", "=f,h"(i16 %h) convergent
// =>
//   %f = call float asm "cvt.f32.f16 $0, $1;", "=f,h"(i16 %h)

#include "Pipeline/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace ptxlower {

static bool isForOneThread(StringRef Statement) {
  static constexpr StringRef Opcodes[] = {
      "abs",   "add", "and",  "bfe",      "bfi",  "bfind", "bmsk", "brev",
      "clz",   "cvt", "cvta", "copysign", "div",  "dp2a",  "dp4a", "ex2",
      "fma",   "ld",  "lg2",  "lop3",     "mad",  "max",   "min",  "mov",
      "mul",   "neg", "not",  "or",       "popc", "prmt",  "rcp",  "rem",
      "rsqrt", "sad", "selp", "set",      "setp", "shf",   "shl",  "shr",
      "sqrt",  "st",  "sub",  "tanh",     "xor"};
  constexpr StringLiteral Filler = "${}()\\ \t\r\n";
  Statement = Statement.ltrim(Filler);
  if (Statement.starts_with("@"))
    Statement = Statement.drop_until(isSpace).ltrim(Filler);
  return Statement.empty() || Statement.starts_with(".reg") ||
         is_contained(Opcodes, Statement.take_while(isAlnum));
}

bool relaxAssembly(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isInlineAsm() || !Call->isConvergent())
      continue;
    const auto *Asm = cast<InlineAsm>(Call->getCalledOperand());
    // A carry passes from one statement to the next, so both must stay in
    // place.
    StringRef Text = Asm->getAsmString();
    if (!Text.trim().empty() && !Text.contains(".cc") &&
        all_of(split(Text, ';'), isForOneThread)) {
      Call->setNotConvergent();
      Changed = true;
    }
  }
  return Changed;
}

} // namespace ptxlower
