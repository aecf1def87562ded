//===- Commands.h - The two commands that this program is -----------------===//

#ifndef PTXLOWER_PTXLOWER_COMMANDS_H
#define PTXLOWER_PTXLOWER_COMMANDS_H

#include "Driver/Tools/Tools.h"

namespace ptxlower {

/// These return the exit status. \p Folder holds the program.
llvm::Expected<int> runCommand(llvm::StringRef Folder, const Words &Given);
llvm::Expected<int> runAsNvcc(llvm::StringRef Folder, Words Given,
                              bool IsSccacheStep);

/// `ptxlower run -- COMMAND...`, and `ptxlower compare ...`.
llvm::Expected<int> runSwitched(llvm::StringRef Folder,
                                llvm::ArrayRef<std::string> Command);
llvm::Expected<int> runComparison(llvm::StringRef Folder,
                                  llvm::ArrayRef<std::string> Given);

/// What a build under `ptxlower run` has done. Without that, nothing is noted.
enum class Event : uint8_t {
  Called = 'n',
  Compiled = 'c',
  HandedOver = 'o',
  Hit = 'h',
  Miss = 'm'
};
void noteEvent(Event What, llvm::StringRef Detail = "");
/// Tells the user and the cache what became of \p Input.
void reportHandover(llvm::StringRef Input, const Settings &Args,
                    const Cause &Why, bool Succeeded);

/// Prints \p Command as nvcc's -v does.
void show(const Words &Command);
/// Runs the steps of \p P, or only prints them for --dryrun.
llvm::Expected<int> carryOut(const Plan &P, const Settings &Args,
                             Workspace &Files);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_COMMANDS_H
