//===- MergeSides.h - One output from host and device ---------------------===//

#ifndef PTXLOWER_NVCC_MERGESIDES_H
#define PTXLOWER_NVCC_MERGESIDES_H

#include "Request.h"

namespace ptxlower::nvcc {

/// Writes one rule for make, with the prerequisites of all the files \p Sides.
llvm::Error mergeRules(const Words &Sides, llvm::StringRef Target,
                       bool AddsPhonyTargets, llvm::StringRef Output);

/// Writes the first of the files \p Sides, which is nvcc's output for -E. A
/// compiler cache must notice a change to any other, so their headers and
/// digests follow.
llvm::Error mergePreprocessed(const Words &Sides, llvm::StringRef Output);

std::string escapeForMake(llvm::StringRef Path);

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_MERGESIDES_H
