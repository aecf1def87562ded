//===- NvidiaLibrary.h - Hands a compile to NVIDIA's NVRTC ------*- C++ -*-===//

#ifndef PTXLOWER_RTC_NVIDIALIBRARY_H
#define PTXLOWER_RTC_NVIDIALIBRARY_H

#include "RTC/Program.h"

namespace ptxlower::rtc {

bool hasNvidiaLibrary();

/// Null if it is not installed, or is too old to have \p Function.
void *findInNvidiaLibrary(const char *Function);

/// Fills \p P with the results of NVIDIA's library. The log says so, and gives
/// \p Reason. If that library is not installed, the options are invalid.
Status compileWithNvidia(Program &P, llvm::ArrayRef<const char *> Options,
                         llvm::StringRef Reason);

} // namespace ptxlower::rtc

#endif // PTXLOWER_RTC_NVIDIALIBRARY_H
