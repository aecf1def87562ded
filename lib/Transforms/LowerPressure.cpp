//===- LowerPressure.cpp - Frees registers where a kernel needs the most --===//

// LLVM hoists and shares whatever it can, and leaves it to a register
// allocator to undo the harm. NVPTX has none, and ptxas keeps most values alive
// as it gets them. So this finds the point with the most live values, has
// some of them computed again later, and looks again. Before that, it leaves
// indices in 32 bits where that is free.
//
// The pass on the IR only asks for that. It happens late in the backend, where
// nothing merges the copies again.
//
//   define void @f()   =>   define void @f() "ptxlower-lower-pressure"

#include "Transforms/LowerPressure.h"
#include "CodeGen/Passes.h"
#include "Transforms/Recompute.h"
#include "Transforms/WidenAtUses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Function.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral Request = "ptxlower-lower-pressure";

/// The registers that a thread may have under the kernel's launch bounds.
static unsigned limitOf(const Function &F) {
  constexpr unsigned Most = 255;
  constexpr unsigned OfMultiprocessor = 65536;
  uint64_t Threads = F.getFnAttributeAsParsedInteger("nvvm.minctasm", 1);
  for (StringRef Text :
       split(F.getFnAttribute("nvvm.maxntid").getValueAsString(), ','))
    if (unsigned Extent = 0; to_integer(Text, Extent))
      Threads *= Extent;
  return std::min<uint64_t>(
      F.getFnAttributeAsParsedInteger("nvvm.maxnreg", Most),
      OfMultiprocessor / std::max<uint64_t>(Threads, 1));
}

/// The instructions that may be added to a run: more where a spill is near.
static double budgetFor(const MachineFunction &MF, unsigned Peak,
                        const MachineLoopInfo &Loops) {
  constexpr double NearLimit = 0.9;
  constexpr double Share = 0.02;
  constexpr double ShareNearLimit = 0.06;
  double Work = 0;
  for (const MachineBasicBlock &Block : MF)
    Work += frequencyOf(Block, Loops) * Block.size();
  return Work * (Peak > NearLimit * limitOf(MF.getFunction()) ? ShareNearLimit
                                                              : Share);
}

static bool lower(MachineFunction &MF, const MachineLoopInfo &Loops) {
  // With ptxas's own temporaries, this still allows full occupancy.
  constexpr unsigned Goal = 24;
  constexpr unsigned MaxRounds = 8;
  // As many copies of a loop's body have the same peak, one round may not tell.
  constexpr unsigned MaxIdleRounds = 2;
  RegisterPressure Pressure(MF);
  double Budget = budgetFor(MF, Pressure.Peak, Loops);
  unsigned Rounds = 0;
  unsigned Idle = 0;
  while (Pressure.Peak > Goal && Idle < MaxIdleRounds &&
         recompute(MF, Pressure, Loops, Goal, Budget) && ++Rounds < MaxRounds) {
    unsigned Before = Pressure.Peak;
    Pressure = RegisterPressure(MF);
    Idle += Pressure.Peak >= Before;
  }
  return Rounds > 0;
}

namespace {

struct BeforeSelection : FunctionPass {
  static inline char ID;
  BeforeSelection() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "ptxlower-widen-at-uses"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override {
    return F.hasFnAttribute(Request) && widenAtUses(F);
  }
};

struct InBackend : MachineFunctionPass {
  static inline char ID;
  InBackend() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return Request; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    return MF.getFunction().hasFnAttribute(Request) &&
           lower(MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI());
  }
};

} // namespace

/// LLVM has no name for the ID of the last pass that merges instructions.
static AnalysisID idOfCodeGenPrepare() {
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCodeGenPrepareLegacyPassPass(Registry);
  return Registry.getPassInfo(StringRef("codegenprepare"))->getTypeInfo();
}

void installPressurePass() {
  static const RegisterTargetPassConfigCallback Hook(
      [](TargetMachine &Machine, PassManagerBase &, TargetPassConfig *Passes) {
        if (!Machine.getTargetTriple().isNVPTX() ||
            Machine.getOptLevel() == CodeGenOptLevel::None)
          return;
        Passes->insertPass(idOfCodeGenPrepare(), new BeforeSelection);
        Passes->insertPass(&MachineCSELegacyID, new InBackend);
      });
}

bool lowerPressure(Function &F, const PassContext &) {
  F.addFnAttr(Request);
  return true;
}

} // namespace ptxlower
