//===- Assemble.cpp - Runs ptxas ------------------------------------------===//

#include "Driver/Compile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ptxlower {

static std::string contents(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

Error assemble(ArrayRef<std::string> Ptxas, Result &Outcome) {
  std::array<SmallString<128>, 3> Paths;
  std::array<FileRemover, 3> Removers;
  for (auto [Path, Remover, Suffix] :
       zip(Paths, Removers, std::array{"ptx", "cubin", "log"})) {
    if (std::error_code Code =
            sys::fs::createTemporaryFile("ptxlower", Suffix, Path))
      return createStringError("cannot make a temporary file for ptxas: " +
                               Code.message() + "; check TMPDIR");
    Remover.setFile(Path);
  }
  auto &[Input, Output, Messages] = Paths;
  // writeToOutput would install signal handlers in the host.
  std::error_code Code;
  raw_fd_ostream OS(Input, Code);
  if (!Code) {
    OS << Outcome.Output;
    OS.close();
    Code = OS.error();
    OS.clear_error();
  }
  if (Code)
    return createFileError(Input, Code);

  StringRef Program = Ptxas.front();
  SmallVector<StringRef> Command(Ptxas.begin(), Ptxas.end());
  append_values(Command, Input, "-o", Output);
  std::string Reason;
  int Status = sys::ExecuteAndWait(
      Program, Command, std::nullopt,
      {StringRef(), Messages.str(), Messages.str()}, 0, 0, &Reason);
  if (Status == -1)
    return createStringError("cannot run '" + Program + "': " + Reason +
                             "; --cuda-path selects another toolkit");
  if (Status)
    return createStringError("ptxas failed; --emit=ptx shows its input\n" +
                             StringRef(contents(Messages) + Reason).rtrim());
  Outcome.Log += contents(Messages);
  Outcome.Output = contents(Output);
  return Error::success();
}

} // namespace ptxlower
