//===- Recompute.cpp - Computes again what would hold a register ----------===//

// A cheap value that waits through the peak is computed again at its later
// uses, from others that are alive there anyway.
//
//   %digit = and %key, 255                %digit = and %key, 255
//   … the peak …                     =>   … the peak …
//   st [%digit], %key                     %again = and %key, 255
//                                         st [%again], %key

#include "Transforms/Recompute.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace ptxlower {

namespace {

/// How to compute one value that is alive at the peak again.
struct Recipe {
  Register Value;
  /// Operands come before their users.
  SmallSetVector<MachineInstr *, 4> Steps = {};
  /// What the steps need, and is not yet alive at the peak.
  SmallSetVector<Register, 2> Revived = {};
  /// The uses after the peak, in order.
  SmallVector<MachineOperand *> Uses = {};
  /// The instructions that this adds to a run of the kernel.
  double Cost = 0;
};

/// Lowers one peak.
class Relief {
public:
  Relief(MachineFunction &MF, const RegisterPressure &Pressure,
         const MachineLoopInfo &Loops)
      : MF(MF), Values(MF.getRegInfo()), Loops(Loops), Pressure(Pressure) {}

  /// Returns whether it freed any register.
  bool lower(unsigned Goal, double &Budget);

private:
  bool isAvailable(Register Value) const;
  bool addSteps(Register Value, Recipe &Into, unsigned Depth) const;
  bool isPastPeak(const MachineOperand &Use, const MachineInstr &Def) const;
  bool canShare(const MachineOperand *Earlier, const MachineOperand &Use) const;
  std::optional<Recipe> recipeFor(Register Value) const;
  void apply(const Recipe &R);

  MachineFunction &MF;
  MachineRegisterInfo &Values;
  const MachineLoopInfo &Loops;
  const RegisterPressure &Pressure;
  /// The operands of the recipes so far, which therefore stay alive.
  DenseSet<Register> Kept;
  DenseSet<Register> Freed;
};

} // namespace

static bool isInSSAForm(const MachineInstr &MI) {
  return all_of(MI.operands(), [&](const MachineOperand &Each) {
    return !Each.isReg() || (Each.getReg().isVirtual() &&
                             MI.getMF()->getRegInfo().hasOneDef(Each.getReg()));
  });
}

bool Relief::isAvailable(Register Value) const {
  return !Pressure.sizeOf(Value) || Kept.contains(Value) ||
         (Pressure.LiveAtPeak.contains(Value) && !Freed.contains(Value));
}

/// Returns false if the value takes too many steps.
bool Relief::addSteps(Register Value, Recipe &Into, unsigned Depth) const {
  constexpr unsigned MaxDepth = 3;
  MachineInstr *Def = Values.getUniqueVRegDef(Value);
  if (!Def || !isCheap(*Def) || Depth == MaxDepth || !isInSSAForm(*Def))
    return false;
  for (const MachineOperand &Use : Def->all_uses()) {
    Register Operand = Use.getReg();
    if (isAvailable(Operand))
      continue;
    // Another step is worth it only if it ends at what is alive.
    Recipe Deeper = Into;
    if (addSteps(Operand, Deeper, Depth + 1) &&
        (Deeper.Revived.size() == Into.Revived.size() ||
         (Deeper.Revived.size() == Into.Revived.size() + 1 &&
          Pressure.sizeOf(Deeper.Revived.back()) < Pressure.sizeOf(Operand))))
      Into = std::move(Deeper);
    else
      Into.Revived.insert(Operand);
  }
  Into.Steps.insert(Def);
  return true;
}

bool Relief::isPastPeak(const MachineOperand &Use,
                        const MachineInstr &Def) const {
  if (Pressure.positionOf(Use) > Pressure.positionOf(*Pressure.AtPeak))
    return true;
  for (const MachineLoop *L = Loops.getLoopFor(Pressure.AtPeak->getParent());
       L && !L->contains(&Def); L = L->getParentLoop())
    if (L->contains(&blockOfUse(Use)))
      return true;
  return false;
}

bool Relief::canShare(const MachineOperand *Earlier,
                      const MachineOperand &Use) const {
  constexpr unsigned Near = 64;
  if (!Earlier || &blockOfUse(*Earlier) != &blockOfUse(Use))
    return false;
  unsigned From = Pressure.positionOf(*Earlier);
  unsigned To = Pressure.positionOf(Use);
  unsigned Peak = Pressure.positionOf(*Pressure.AtPeak);
  return To - From < Near && (From > Peak) == (To > Peak);
}

std::optional<Recipe> Relief::recipeFor(Register Value) const {
  Recipe R{Value};
  if (Kept.contains(Value) || Freed.contains(Value) || !addSteps(Value, R, 0))
    return std::nullopt;
  const MachineInstr &Def = *R.Steps.back();
  bool Stays = false;
  for (MachineOperand &Use : Values.use_nodbg_operands(Value))
    if (isPastPeak(Use, Def))
      R.Uses.push_back(&Use);
    else
      Stays = true;
  sort(R.Uses, [&](const MachineOperand *A, const MachineOperand *B) {
    return Pressure.positionOf(*A) < Pressure.positionOf(*B);
  });
  // ptxas schedules such a short stretch by itself.
  constexpr unsigned Close = 8;
  if (R.Uses.empty() ||
      (Def.getParent() == &blockOfUse(*R.Uses.back()) &&
       Pressure.positionOf(*R.Uses.back()) - Pressure.positionOf(Def) < Close))
    return std::nullopt;
  const MachineOperand *Earlier = nullptr;
  for (const MachineOperand *Use : R.Uses) {
    if (!canShare(Earlier, *Use))
      R.Cost += frequencyOf(blockOfUse(*Use), Loops) * R.Steps.size();
    Earlier = Use;
  }
  if (!Stays)
    R.Cost = std::max(0.0, R.Cost - frequencyOf(*Def.getParent(), Loops));
  return R;
}

void Relief::apply(const Recipe &R) {
  const MachineOperand *Earlier = nullptr;
  SmallDenseMap<Register, Register> Copies;
  for (MachineOperand *Use : R.Uses) {
    if (!canShare(std::exchange(Earlier, Use), *Use)) {
      MachineBasicBlock &Block = blockOfUse(*Use);
      MachineInstr &By = *Use->getParent();
      // A jump table is printed from a row of terminators.
      MachineBasicBlock::iterator Before = By.isPHI() || By.isTerminator()
                                               ? Block.getFirstTerminator()
                                               : By.getIterator();
      for (const MachineInstr *Step : R.Steps) {
        MachineInstr *Copy = MF.CloneMachineInstr(Step);
        Block.insert(Before, Copy);
        for (MachineOperand &Operand : Copy->all_uses()) {
          Operand.setReg(Copies.lookup_or(Operand.getReg(), Operand.getReg()));
          Values.clearKillFlags(Operand.getReg());
        }
        Register Result = Step->getOperand(0).getReg();
        Copy->getOperand(0).setReg(Copies[Result] =
                                       Values.cloneVirtualRegister(Result));
      }
    }
    Use->setReg(Copies[R.Value]);
    Use->setIsKill(false);
  }
  Freed.insert(R.Value);
  for (const MachineInstr *Step : R.Steps)
    for (const MachineOperand &Use : Step->all_uses())
      if (!Copies.contains(Use.getReg()))
        Kept.insert(Use.getReg());
}

bool Relief::lower(unsigned Goal, double &Budget) {
  SmallVector<std::pair<double, Register>> Order;
  // How many registers could be freed at the price of keeping each value.
  DenseMap<Register, unsigned> Demand;
  for (Register Value : Pressure.LiveAtPeak)
    if (std::optional<Recipe> R = recipeFor(Value)) {
      Order.emplace_back(R->Cost / Pressure.sizeOf(Value), Value);
      for (Register Operand : R->Revived)
        Demand[Operand] += Pressure.sizeOf(Value);
    }
  sort(Order);
  int Excess = Pressure.Peak - Goal;
  for (Register Value : make_second_range(Order)) {
    std::optional<Recipe> R = recipeFor(Value);
    if (!R || R->Cost > Budget)
      continue;
    // Each value bears its share of an operand that several of them need.
    double Share = 0;
    int Gain = Pressure.sizeOf(Value);
    for (Register Operand : R->Revived) {
      Share += double(Pressure.sizeOf(Operand)) /
               std::max(Demand.lookup(Operand), Pressure.sizeOf(Value));
      Gain -= Pressure.sizeOf(Operand);
    }
    if (Share >= 1)
      continue;
    apply(*R);
    Budget -= R->Cost;
    Excess -= Gain;
    if (Excess <= 0)
      break;
  }
  return !Freed.empty();
}

static void removeUnused(MachineFunction &MF) {
  MachineRegisterInfo &Values = MF.getRegInfo();
  for (MachineBasicBlock *Block : post_order(&MF))
    for (MachineInstr &MI : make_early_inc_range(reverse(*Block)))
      if (isCheap(MI) && MI.getOperand(0).getReg().isVirtual() &&
          Values.use_empty(MI.getOperand(0).getReg()))
        MI.eraseFromParent();
}

bool recompute(MachineFunction &MF, const RegisterPressure &Pressure,
               const MachineLoopInfo &Loops, unsigned Goal, double &Budget) {
  if (!Relief(MF, Pressure, Loops).lower(Goal, Budget))
    return false;
  removeUnused(MF);
  return true;
}

} // namespace ptxlower
