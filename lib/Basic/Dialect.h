//===- Dialect.h - Whose CUDA C++ a source is written in ------------------===//

#ifndef PTXLOWER_BASIC_DIALECT_H
#define PTXLOWER_BASIC_DIALECT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VersionTuple.h"
#include <string>

namespace ptxlower {

/// Selects the rules of Dialect/Rules.def. No macro of a program changes it.
struct Dialect {
  /// Clang's is that of the plugin, the command and the C++ library. The values
  /// are bits, so that a rule can name several.
  enum Owner : uint8_t { Clang = 1, Nvcc = 2, NVRTC = 4 };

  /// nvcc's optional warnings, as bits.
  enum Check : uint8_t {
    CrossSpaceCall = 1,
    DefaultStreamLaunch = 2,
    MissingLaunchBounds = 4,
    CapturedThis = 8,
    DeviceVariableOnHost = 16
  };

  Owner Of = Clang;
  /// The version of the host's compiler, if that is GCC and is to be followed.
  llvm::VersionTuple GCC;
  unsigned Warns = CrossSpaceCall | DeviceVariableOnHost;
  unsigned Refuses = 0;
  /// nvcc's --expt-relaxed-constexpr.
  bool RelaxesConstexpr = false;
  /// NVRTC's -default-device.
  bool DefaultsToDevice = false;
  /// False under NVRTC's --no-source-include.
  bool SearchesBesideSource = true;
  /// The path of each header in memory, by the name that NVRTC knows it by.
  llvm::StringMap<std::string> NamedHeaders;
};

} // namespace ptxlower

#endif // PTXLOWER_BASIC_DIALECT_H
