//===- Recompute.h - Computes again what would hold a register ------------===//

#ifndef PTXLOWER_TRANSFORMS_RECOMPUTE_H
#define PTXLOWER_TRANSFORMS_RECOMPUTE_H

#include "Transforms/RegisterPressure.h"

namespace ptxlower {

/// Lowers the peak towards \p Goal, and takes the instructions that this adds
/// from \p Budget. If it returns true, \p Pressure is out of date.
bool recompute(llvm::MachineFunction &MF, const RegisterPressure &Pressure,
               const llvm::MachineLoopInfo &Loops, unsigned Goal,
               double &Budget);

} // namespace ptxlower

#endif // PTXLOWER_TRANSFORMS_RECOMPUTE_H
