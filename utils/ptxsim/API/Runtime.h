//===- Runtime.h - What the files of the runtime's stand-in share ---------===//

#ifndef PTXLOWER_PTXSIM_API_RUNTIME_H
#define PTXLOWER_PTXSIM_API_RUNTIME_H

#include "API/Device.h"
#include <cuda_runtime_api.h>

namespace ptxsim {

/// Like guarded, and keeps a failure for cudaGetLastError.
cudaError_t call(llvm::function_ref<void()> Work = [] {});

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_API_RUNTIME_H
