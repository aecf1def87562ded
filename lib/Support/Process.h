//===- Process.h - A child process, with files in memory ------------------===//

#ifndef PTXLOWER_SUPPORT_PROCESS_H
#define PTXLOWER_SUPPORT_PROCESS_H

#include "Basic/Words.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <sys/types.h>

namespace ptxlower {

/// LLVM's ExecuteNoWait cannot give a child an open file.
class Process {
public:
  Process() = default;
  Process(const Process &) = delete;
  /// Kills the child, if it still runs.
  ~Process();

  /// Makes a file in memory, and returns the path that it has for the child.
  llvm::Expected<std::string> addFile(llvm::StringRef Contents = "");
  /// What the file holds by now. The first that was added has the index 0.
  std::string read(size_t Index) const;
  llvm::Error write(size_t Index, llvm::StringRef Contents) const;

  /// With \p KeepsLog, what the program prints is kept for log(). \p Variables
  /// are added to its environment, each as NAME=VALUE.
  llvm::Error start(const Words &Command, bool KeepsLog, Words Variables = {});
  /// Runs \p Work in a copy of this process, which then exits with its result.
  llvm::Error fork(llvm::function_ref<int()> Work);

  pid_t id() const { return Child; }
  bool isRunning() const;
  /// Returns the status of waitpid(). There is none if this process ignores
  /// SIGCHLD, or has a handler that took the status.
  std::optional<int> wait();
  /// The same, but a signal that was deferred meanwhile ends the child too.
  std::optional<int> waitOrInterrupt();
  std::string log() const { return HasLog ? read(Files.size() - 1) : ""; }

private:
  llvm::SmallVector<int> Files;
  bool HasLog = false;
  pid_t Child = 0;
};

/// What a shell would give for the result of Process::wait().
int exitCode(std::optional<int> Status);

/// What \p Command prints on either stream, if it succeeds.
llvm::Expected<std::string> outputOf(const Words &Command,
                                     Words Variables = {});

} // namespace ptxlower

#endif // PTXLOWER_SUPPORT_PROCESS_H
