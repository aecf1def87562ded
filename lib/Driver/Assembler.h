//===- Assembler.h - One run of ptxas -------------------------------------===//

#ifndef PTXLOWER_DRIVER_ASSEMBLER_H
#define PTXLOWER_DRIVER_ASSEMBLER_H

#include "Options/Installation.h"
#include "Options/Settings.h"
#include "ptxlower/Compiler.h"
#include "llvm/Support/Program.h"

namespace ptxlower {

/// The command line of ptxas, without its files.
std::vector<std::string> ptxasCommand(const Settings &Args,
                                      const RealTarget &GPU,
                                      const Installation &Where);

class Assembler {
public:
  explicit Assembler(std::vector<std::string> Command)
      : Command(std::move(Command)) {}
  Assembler(const Assembler &) = delete;
  ~Assembler();

  /// ptxas spends half of a small job before it opens its input. This starts it
  /// on a named pipe, so that it does so while the PTX is being made.
  llvm::Error startEarly();

  /// Replaces the PTX of \p Outcome with its cubin.
  llvm::Error assemble(Result &Outcome);

private:
  std::string path(llvm::StringRef Name) const;
  llvm::Error makeFolder();
  llvm::Error start();
  llvm::Error feed(llvm::StringRef PTX);

  std::vector<std::string> Command;
  llvm::SmallString<128> Folder;
  llvm::sys::ProcessInfo Process;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_ASSEMBLER_H
