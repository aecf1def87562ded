//===- Installation.cpp - Step 1: finds the CUDA toolkit ------------------===//

#include "Options/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ptxlower {

static bool isToolkit(StringRef Root) {
  return sys::fs::exists(Root + "/include/cuda.h") &&
         sys::fs::exists(Root + "/nvvm/libdevice/libdevice.10.bc");
}

std::vector<std::string> Installation::candidates() {
  std::vector<std::string> Roots;
  for (StringRef Variable : {"PTXLOWER_TOOLKIT", "CUDA_HOME", "CUDA_PATH"})
    if (std::optional<std::string> Root = sys::Process::GetEnv(Variable))
      Roots.push_back(*Root);
  SmallString<128> Ptxas;
  if (ErrorOr<std::string> Found = sys::findProgramByName("ptxas");
      Found && !sys::fs::real_path(*Found, Ptxas))
    Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Ptxas)));
  Roots.emplace_back("/usr/local/cuda");
  return Roots;
}

Expected<Installation> Installation::find(StringRef Requested) {
  if (!Requested.empty()) {
    if (isToolkit(Requested))
      return Installation{Requested.str()};
    return createStringError("no CUDA toolkit in '" + Requested +
                             "'; --cuda-path must name the folder that holds "
                             "include/cuda.h and nvvm/libdevice");
  }
  for (const std::string &Root : candidates())
    if (isToolkit(Root))
      return Installation{Root};
  return Installation();
}

unsigned Installation::version() const {
  unsigned Number = 0;
  if (auto Header = MemoryBuffer::getFile(Toolkit + "/include/cuda.h"))
    (*Header)
        ->getBuffer()
        .split("#define CUDA_VERSION ")
        .second.consumeInteger(10, Number);
  return Number;
}

Error Installation::requireToolkit() const {
  if (!Toolkit.empty())
    return Error::success();
  return createStringError("no CUDA toolkit found; install CUDA 13, then pass "
                           "--cuda-path or set CUDA_HOME");
}

Expected<std::string> findPlugin(const char *Program) {
  std::string Executable = sys::fs::getMainExecutable(Program, nullptr);
  StringRef Folder = sys::path::parent_path(Executable);
  SmallString<128> Path;
  // The first is where an installation has it, the second a build tree.
  for (StringRef Relative : {PTXLOWER_LIBDIR_FROM_BINDIR, "../lib"})
    if (!sys::fs::real_path(Folder + "/" + Relative + "/ptxlower.so", Path))
      return Path.str().str();
  return createStringError("ptxlower.so is not installed with '" + Executable +
                           "'");
}

} // namespace ptxlower
