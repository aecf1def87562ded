//===- Modules.cpp - Compares modules, and does away with them ------------===//

#include "Cache/Modules.h"
#include "Cache/Bytes.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

std::string toBitcode(Module &M) {
  unsigned Kind = M.getContext().getMDKindID("srcloc");
  SmallVector<std::pair<Instruction *, MDNode *>> Positions;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (MDNode *Position = I.getMetadata(Kind)) {
        Positions.emplace_back(&I, Position);
        I.setMetadata(Kind, nullptr);
      }
  SmallString<0> Bitcode;
  BitcodeWriter Writer(Bitcode);
  Writer.writeModule(M, /*ShouldPreserveUseListOrder=*/true);
  Writer.writeStrtab();
  for (auto [I, Position] : Positions)
    I->setMetadata(Kind, Position);
  return std::string(Bitcode);
}

std::string fingerprint(Module &M) { return fingerprint(toBitcode(M)); }

std::string fingerprintForAnyTarget(Module &M) {
  SmallVector<AttributeList> Own;
  for (Function &F : M) {
    Own.push_back(F.getAttributes());
    F.removeFnAttr("target-cpu");
    F.removeFnAttr("target-features");
  }
  std::string Result = fingerprint(M);
  for (auto [F, Attributes] : zip(M, Own))
    F.setAttributes(Attributes);
  return Result;
}

void discard(Module &M) {
  M.dropAllReferences();
  for (GlobalValue &Each : make_early_inc_range(M.global_values())) {
    Each.removeDeadConstantUsers();
    Each.replaceAllUsesWith(PoisonValue::get(Each.getType()));
    Each.eraseFromParent();
  }
  for (NamedMDNode &Each : make_early_inc_range(M.named_metadata()))
    Each.eraseFromParent();
  M.setModuleInlineAsm("");
}

bool includesFiles(const Module &M) {
  auto Includes = [](StringRef Text) {
    return Text.contains_insensitive(".inc");
  };
  // PTX has no such directive, but it has an atom.inc.
  if (M.getTargetTriple().isNVPTX())
    return false;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isInlineAsm() &&
          Includes(cast<InlineAsm>(Call->getCalledOperand())->getAsmString()))
        return true;
  return Includes(M.getModuleInlineAsm());
}

} // namespace ptxlower
