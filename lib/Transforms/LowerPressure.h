//===- LowerPressure.h - The backend's half of lower-pressure -------------===//

#ifndef PTXLOWER_TRANSFORMS_LOWERPRESSURE_H
#define PTXLOWER_TRANSFORMS_LOWERPRESSURE_H

namespace ptxlower {

/// Adds the pass on machine code to each later NVPTX backend of this process.
void installPressurePass();

} // namespace ptxlower

#endif // PTXLOWER_TRANSFORMS_LOWERPRESSURE_H
