//===- NVRTCHeaders.h - The headers behind NVRTC's dialect ----------------===//

#ifndef PTXLOWER_DRIVER_CLANG_NVRTCHEADERS_H
#define PTXLOWER_DRIVER_CLANG_NVRTCHEADERS_H

#include "Dialect/Folders.h"
#include "Headers/Embedded.h"
#include "ptxlower/Compiler.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// Searched last. It has the parts of the standard library that libcu++
/// supplies.
constexpr llvm::StringLiteral StandardHeaderFolder = "/<rtc>/standard";

/// The files of that folder and of NVRTCHeaderFolder, by absolute name.
llvm::ArrayRef<Header> nvrtcHeaders();

/// Adds the comment by which clients tell compilers apart in their caches.
void addVersionBanner(std::string &PTX, unsigned Toolkit);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_NVRTCHEADERS_H
