//===- Options.h - NVRTC's options, as ptxlower's -------------------------===//

#ifndef PTXLOWER_RTC_OPTIONS_H
#define PTXLOWER_RTC_OPTIONS_H

#include "llvm/Support/Error.h"
#include <vector>

namespace ptxlower::rtc {

struct Options {
  static llvm::Expected<Options> parse(llvm::ArrayRef<const char *> Words);

  std::vector<std::string> Flags;
  /// A real architecture (sm_NN) gets a cubin, and a virtual one does not.
  bool MakesCubin = false;
  bool ChecksSyntaxOnly = false;
};

} // namespace ptxlower::rtc

#endif // PTXLOWER_RTC_OPTIONS_H
