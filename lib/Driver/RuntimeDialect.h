//===- RuntimeDialect.h - The headers behind NVRTC's dialect --------------===//

#ifndef PTXLOWER_DRIVER_RUNTIMEDIALECT_H
#define PTXLOWER_DRIVER_RUNTIMEDIALECT_H

#include "ptxlower/Compiler.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// Searched before any other folder, with --rtc.
constexpr llvm::StringLiteral RuntimeHeaderFolder = "/<rtc>/";

/// The files of that folder, by absolute name.
llvm::ArrayRef<Header> runtimeHeaders();

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_RUNTIMEDIALECT_H
