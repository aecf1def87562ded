//===- Sccache.h - Running behind sccache ---------------------------------===//
//
// sccache does not run what it takes for nvcc. It reads the output of --dryrun,
// and runs and caches the commands of NVIDIA's compiler that it knows. So it is
// shown one command, which passes for the host's compiler and does the whole
// job: ptxlower-nvcc-step, a second name of this program.
//
//===----------------------------------------------------------------------===//

#ifndef PTXLOWER_PTXLOWER_SCCACHE_H
#define PTXLOWER_PTXLOWER_SCCACHE_H

#include "Driver/Tools/Tools.h"

namespace ptxlower {

/// Whether \p Given is sccache's question for the commands of a compile.
bool isSccacheDryRun(llvm::ArrayRef<std::string> Given);

/// The answer to that question.
Words sccacheStep(llvm::ArrayRef<std::string> Given, const Build &B);

/// False if the output has the folders of its sources, or names made from them.
bool isSameInEachCheckout(const Build &B);

bool isSccacheStep(llvm::StringRef Program);

/// The command line for nvcc that does what sccache asks of the step.
Words unwrapSccacheStep(llvm::ArrayRef<std::string> Given);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_SCCACHE_H
