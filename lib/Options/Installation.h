//===- Installation.h - Step 1: finds the CUDA toolkit --------------------===//

#ifndef PTXLOWER_OPTIONS_INSTALLATION_H
#define PTXLOWER_OPTIONS_INSTALLATION_H

#include "llvm/Support/Error.h"

namespace ptxlower {

struct Installation {
  /// Looks for the toolkit at \p Requested. If that is empty, it takes the one
  /// named by CUDA_HOME or CUDA_PATH, by ptxas on PATH, or in /usr/local/cuda.
  static llvm::Expected<Installation> find(llvm::StringRef Requested);

  /// Empty if none was requested, and there is none. Some compiles need none.
  std::string Toolkit;

  llvm::Error requireToolkit() const;
  std::string ptxas() const { return Toolkit + "/bin/ptxas"; }
};

/// The plugin that is installed with the running program, whose argv[0] is
/// given.
llvm::Expected<std::string> findPlugin(const char *Program);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_INSTALLATION_H
