//===- RegisterPressure.h - Where a kernel needs the most registers -------===//

#ifndef PTXLOWER_TRANSFORMS_REGISTERPRESSURE_H
#define PTXLOWER_TRANSFORMS_REGISTERPRESSURE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
class MachineLoopInfo;
class MachineOperand;
} // namespace llvm

namespace ptxlower {

/// Integer arithmetic that is about one machine instruction.
bool isCheap(const llvm::MachineInstr &MI);

/// A phi reads its operand at the end of another block.
llvm::MachineBasicBlock &blockOfUse(const llvm::MachineOperand &Use);

/// An estimate from the backend's SSA form. ptxas allocates the real registers.
class RegisterPressure {
public:
  explicit RegisterPressure(llvm::MachineFunction &MF);

  /// In 32-bit registers. Predicates and uniform values have their own. A value
  /// that is newer than the estimate counts as one.
  unsigned sizeOf(llvm::Register Value) const {
    unsigned Index = Value.virtRegIndex();
    return Index < Sizes.size() ? Sizes[Index] : 1;
  }
  /// Grows along each path that takes no back edge.
  unsigned positionOf(const llvm::MachineInstr &MI) const {
    return Positions.lookup(&MI);
  }
  unsigned positionOf(const llvm::MachineOperand &Use) const;

  unsigned Peak = 0;
  /// The peak is just after this instruction.
  const llvm::MachineInstr *AtPeak = nullptr;
  llvm::SetVector<llvm::Register> LiveAtPeak;

private:
  std::vector<uint8_t> Sizes;
  llvm::DenseMap<const llvm::MachineInstr *, unsigned> Positions;
  std::vector<unsigned> Ends;
};

/// A guess at how often a thread runs \p Block.
double frequencyOf(const llvm::MachineBasicBlock &Block,
                   const llvm::MachineLoopInfo &Loops);

} // namespace ptxlower

#endif // PTXLOWER_TRANSFORMS_REGISTERPRESSURE_H
