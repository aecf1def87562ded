//===- Folders.h - Folders that hold no headers of the user ---------------===//

#ifndef PTXLOWER_DIALECT_FOLDERS_H
#define PTXLOWER_DIALECT_FOLDERS_H

#include "clang/Lex/Preprocessor.h"

namespace ptxlower {

/// Searched before any other folder in NVRTC's dialect, and only then.
constexpr llvm::StringLiteral NVRTCHeaderFolder = "/<rtc>/";

/// Where the headers that a client gives as text appear to be.
constexpr llvm::StringLiteral MemoryHeaderFolder = "/<memory>/";

/// Whether the headers of NVRTCHeaderFolder have given way to the program's
/// own.
inline bool isPastNVRTCPrelude(clang::Preprocessor &PP) {
  return PP.isMacroDefined("__PTXLOWER_RTC_READY");
}

/// A project may have a cuda_runtime.h of its own, but hardly this file.
inline bool isToolkitFolder(clang::FileManager &Files, llvm::StringRef Folder) {
  return Files.getOptionalFileRef((Folder + "/crt/host_defines.h").str())
      .has_value();
}

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_FOLDERS_H
