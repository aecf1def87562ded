//===- Toolkit.h - Finds the CUDA toolkit, and runs its ptxas -------------===//

#ifndef PTXLOWER_DRIVER_TOOLKIT_H
#define PTXLOWER_DRIVER_TOOLKIT_H

#include "llvm/Support/Error.h"

namespace ptxlower {

/// The root of the toolkit at \p Requested; if that is empty, of the one named
/// by CUDA_HOME or CUDA_PATH, by ptxas on PATH, or in /usr/local/cuda.
llvm::Expected<std::string> findToolkit(llvm::StringRef Requested);

std::string libdevicePath(llvm::StringRef Toolkit);

/// Returns the cubin. What ptxas prints on success goes to \p Log.
llvm::Expected<std::string> assemble(llvm::StringRef Toolkit,
                                     llvm::StringRef PTX,
                                     llvm::ArrayRef<std::string> Flags,
                                     std::string &Log);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_TOOLKIT_H
