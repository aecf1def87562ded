//===- Toolkit.cpp - Finds the CUDA toolkit, and runs its ptxas -----------===//

#include "Driver/Toolkit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ptxlower {

std::string libdevicePath(StringRef Toolkit) {
  return (Toolkit + "/nvvm/libdevice/libdevice.10.bc").str();
}

static bool isToolkit(StringRef Root) {
  return sys::fs::exists(Root + "/include/cuda.h") &&
         sys::fs::exists(libdevicePath(Root));
}

Expected<std::string> findToolkit(StringRef Requested) {
  if (!Requested.empty()) {
    if (isToolkit(Requested))
      return Requested.str();
    return createStringError("no CUDA toolkit in '" + Requested +
                             "'; --cuda-path must name the folder that holds "
                             "include/cuda.h and nvvm/libdevice");
  }
  for (StringRef Variable : {"CUDA_HOME", "CUDA_PATH"})
    if (std::optional<std::string> Root = sys::Process::GetEnv(Variable);
        Root && isToolkit(*Root))
      return *Root;
  SmallString<128> Ptxas;
  if (ErrorOr<std::string> Found = sys::findProgramByName("ptxas");
      Found && !sys::fs::real_path(*Found, Ptxas))
    if (StringRef Root = sys::path::parent_path(sys::path::parent_path(Ptxas));
        isToolkit(Root))
      return Root.str();
  if (constexpr StringLiteral Usual = "/usr/local/cuda"; isToolkit(Usual))
    return Usual.str();
  return createStringError("no CUDA toolkit found; install CUDA 13, then pass "
                           "--cuda-path or set CUDA_HOME");
}

static std::string contents(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

Expected<std::string> assemble(StringRef Toolkit, StringRef PTX,
                               ArrayRef<std::string> Flags, std::string &Log) {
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
  if (Error Failure = writeToOutput(Input, [&](raw_ostream &OS) {
        OS << PTX;
        return Error::success();
      }))
    return Failure;

  std::string Program = (Toolkit + "/bin/ptxas").str();
  SmallVector<StringRef> Command = {Program, Input, "-o", Output};
  append_range(Command, Flags);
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
  Log += contents(Messages);
  return contents(Output);
}

} // namespace ptxlower
