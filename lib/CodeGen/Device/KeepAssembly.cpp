//===- KeepAssembly.cpp - Inline assembly runs as often as it is written --===//

// Without `volatile`, LLVM takes a statement for a function of its operands,
// and merges equal ones. nvcc runs each, and only drops those that are unused.
// The difference shows if a statement reads memory, a clock, the carry flag, or
// a register that another statement sets.
//
//   %v = call i32 asm "ld.shared.u32 $0, [$1];", "=r,r"(i32 %a) memory(none)
// =>
//   %v = call i32 asm sideeffect "ld.shared.u32 $0, [$1];", "=r,r"(i32 %a)

#include "CodeGen/AssemblyText.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral Removable = "ptxlower-removable";

void keepAssembly(Function &F, const PassContext &) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isInlineAsm() || !Call->onlyReadsMemory())
      continue;
    AssemblyText Text(I);
    if (Text.isPure())
      continue;
    makeVolatile(*Call, assemblyOf(*Call));
    // Without a clobber, it is still taken to leave the program's memory alone.
    Call->setMemoryEffects(MemoryEffects::readOnly() |
                           MemoryEffects::inaccessibleMemOnly());
    // What it sets for a later statement does not show among its outputs.
    if (none_of(Text.Statements, std::mem_fn(&PTXStatement::usesCarry)))
      Call->addFnAttr(Attribute::get(F.getContext(), Removable));
  }
}

void dropUnusedAssembly(Function &F, const PassContext &) {
  SmallVector<WeakVH> Statements;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->hasFnAttr(Removable))
      Statements.emplace_back(Call);
  for (Value *Statement : reverse(Statements)) {
    auto *Call = cast<CallInst>(Statement);
    Call->removeFnAttr(Removable);
    if (!Call->use_empty() || F.hasOptNone())
      continue;
    SmallVector<WeakTrackingVH> Operands(Call->args());
    Call->eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Operands);
  }
}

/// A second copy of a register's declaration, or of a label, does not assemble
/// unless braces enclose it. Those may be in other statements. Only loops are
/// held back: a function may declare a register for its caller.
void keepDeclarationsSingle(Function &F, const PassContext &Context) {
  int Depth = 0;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      AssemblyText Text(I);
      if (any_of(Text.Statements,
                 [&](const PTXStatement &S) {
                   return S.declares() && Depth + S.Depth <= 0;
                 }) &&
          !assemblyOf(cast<CallInst>(I)).contains("${:uid}") &&
          Context.analyses().getResult<LoopAnalysis>(F).getLoopFor(Block))
        cast<CallInst>(I).setCannotDuplicate();
      Depth += Text.Depth;
    }
}

} // namespace ptxlower
