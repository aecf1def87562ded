//===- EarlyInput.h - Lets ptxas start before its input exists ------------===//

#ifndef PTXLOWER_DRIVER_EARLYINPUT_H
#define PTXLOWER_DRIVER_EARLYINPUT_H

#include "Driver/Workspace.h"
#include "Support/Process.h"

namespace ptxlower {

/// ptxas spends half of a small job before it opens its input. On a named pipe,
/// it does so while the PTX is still being made.
class EarlyInput {
public:
  /// The file \p Whole is to hold the PTX by the time of feed(). The result is
  /// empty if there is no folder for a pipe.
  std::string makePipe(llvm::StringRef Whole);
  llvm::Error feed(const Process &Reader, llvm::StringRef PTX);

private:
  Workspace Folder = Workspace::onDisk();
  std::string Path;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_EARLYINPUT_H
