//===- Targets.h - The images of a fat binary -----------------------------===//

#ifndef PTXLOWER_NVCC_TARGETS_H
#define PTXLOWER_NVCC_TARGETS_H

#include "Toolchain.h"

namespace ptxlower::nvcc {

/// One compile of the device code, and the images that are made from it.
struct DeviceTarget {
  Target Virtual;
  bool KeepsPTX = false;
  /// Such as "sm_86".
  Words Real = {};

  /// Such as "compute_90a".
  std::string name() const { return "compute_" + Virtual.name().substr(3); }
};

/// Reads -arch, -code and -gencode as nvcc does. The oldest target comes first.
llvm::Expected<std::vector<DeviceTarget>> selectTargets(const Request &R,
                                                        const Toolchain &Tools);

/// The architectures without a suffix.
std::vector<Target> plainArchitectures();

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_TARGETS_H
