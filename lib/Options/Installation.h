//===- Installation.h - Step 1: finds the CUDA toolkit --------------------===//

#ifndef PTXLOWER_OPTIONS_INSTALLATION_H
#define PTXLOWER_OPTIONS_INSTALLATION_H

#include "llvm/Support/Error.h"

namespace ptxlower {

struct Installation {
  /// The folders that may hold a toolkit, best first: those in
  /// PTXLOWER_TOOLKIT, CUDA_HOME and CUDA_PATH, that of ptxas on PATH, and
  /// /usr/local/cuda.
  static std::vector<std::string> candidates();
  /// Looks for the toolkit at \p Requested, or else among the candidates.
  static llvm::Expected<Installation> find(llvm::StringRef Requested);

  /// Empty if none was requested, and there is none. Some compiles need none.
  std::string Toolkit;

  llvm::Error requireToolkit() const;
  /// Such as 13020 for CUDA 13.2, or 0 without a toolkit.
  unsigned version() const;
  std::string ptxas() const { return Toolkit + "/bin/ptxas"; }
};

/// The plugin that is installed with the running program, whose argv[0] is
/// given.
llvm::Expected<std::string> findPlugin(const char *Program);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_INSTALLATION_H
