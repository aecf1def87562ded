//===- Compilers.h - Command lines that compile one source ----------------===//

#ifndef PTXLOWER_NVCC_COMPILERS_H
#define PTXLOWER_NVCC_COMPILERS_H

#include "Targets.h"

namespace ptxlower::nvcc {

/// Each command still lacks its action, input and output.
class Compilers {
public:
  Compilers(const Request &R, const Toolchain &Tools,
            llvm::ArrayRef<DeviceTarget> Targets);

  /// Must come before the two sides of a CUDA source.
  llvm::Error prepareClang();
  Words deviceSide(llvm::StringRef Source, const DeviceTarget &GPU) const;
  Words hostSide(llvm::StringRef Source) const;
  /// The host's compiler, for "c" or "c++".
  Words plain(llvm::StringRef Language) const;

private:
  Words clang(llvm::StringRef Source, Target GPU) const;
  void sortHostFlags();
  void addFatalWarnings(bool HostHasWerror,
                        llvm::ArrayRef<llvm::StringRef> HostNamed);

  const Request &R;
  const Toolchain &Tools;
  llvm::ArrayRef<DeviceTarget> Targets;
  Words Macros;
  std::string GCC;
  Words ForHost;
  Words ForDevice;
};

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_COMPILERS_H
