//===- KernelsLast.h - Instantiates device code after host code -----------===//

// Most of the device's compile goes into the bodies of kernels. Once host code
// has said which of them it wants, the cache may have their PTX already.

#ifndef PTXLOWER_FRONTEND_KERNELSLAST_H
#define PTXLOWER_FRONTEND_KERNELSLAST_H

#include "Frontend/EmissionOrder.h"

namespace ptxlower {

std::unique_ptr<clang::ASTConsumer>
instantiateKernelsLast(clang::CompilerInstance &CI,
                       std::shared_ptr<EmissionQueue> Queue);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_KERNELSLAST_H
