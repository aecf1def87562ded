//===- Commands.h - The two commands that this program is -----------------===//

#ifndef PTXLOWER_PTXLOWER_COMMANDS_H
#define PTXLOWER_PTXLOWER_COMMANDS_H

#include "Driver/Tools/Tools.h"

namespace ptxlower {

/// These return the exit status. \p Folder holds the program.
llvm::Expected<int> runCommand(llvm::StringRef Folder, const Words &Given);
llvm::Expected<int> runAsNvcc(llvm::StringRef Folder, const Words &Given);

/// Prints \p Command as nvcc's -v does.
void show(const Words &Command);
/// Runs the steps of \p P, or only prints them for --dryrun.
llvm::Expected<int> carryOut(const Plan &P, const Settings &Args,
                             Workspace &Files);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_COMMANDS_H
