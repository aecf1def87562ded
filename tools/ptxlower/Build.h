//===- Build.h - Compiles each input for each target ----------------------===//

#ifndef PTXLOWER_PTXLOWER_BUILD_H
#define PTXLOWER_PTXLOWER_BUILD_H

#include "Options/Settings.h"

namespace ptxlower {

/// Returns false if a compile failed, and has then printed why.
llvm::Expected<bool> build(const Settings &Args);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_BUILD_H
