//===- Toolkit.cpp - Finds the CUDA toolkit -------------------------------===//

#include "Driver/Toolkit.h"
#include "Driver/Questions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringRef Variables[] = {"PTXLOWER_TOOLKIT", "CUDA_HOME",
                                          "CUDA_PATH"};

static std::optional<Toolkit> toolkitAt(const std::string &Root) {
  if (Root.empty() ||
      !sys::fs::exists(Root + "/nvvm/libdevice/libdevice.10.bc"))
    return std::nullopt;
  // conda has the headers and libraries only under targets/.
  bool IsArm = StringRef(sys::getProcessTriple()).starts_with("aarch64");
  for (const std::string &Base :
       {Root, Root + (IsArm ? "/targets/sbsa-linux" : "/targets/x86_64-linux")})
    if (sys::fs::exists(Base + "/include/cuda.h"))
      return Toolkit{
          Root, Base + "/include",
          join_items('/', Base,
                     sys::fs::exists(Base + "/lib64") ? "lib64" : "lib")};
  return std::nullopt;
}

std::vector<Toolkit> Toolkit::all() {
  Words Roots;
  for (StringRef Variable : Variables)
    Roots.push_back(sys::Process::GetEnv(Variable).value_or(""));
  SmallString<128> Ptxas;
  if (ErrorOr<std::string> Found = sys::findProgramByName("ptxas");
      Found && !sys::fs::real_path(*Found, Ptxas))
    Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Ptxas)));
  Roots.emplace_back("/usr/local/cuda");
  std::vector<Toolkit> Found;
  for (const std::string &Root : Roots)
    if (std::optional<Toolkit> Kit = toolkitAt(Root))
      Found.push_back(*Kit);
  return Found;
}

static Expected<Toolkit> namedToolkit(const std::string &Root, StringRef By) {
  if (std::optional<Toolkit> Kit = toolkitAt(Root))
    return *Kit;
  return createStringError("no CUDA toolkit in '" + Root + "'; " + By +
                           " must name the folder that holds bin/ptxas and "
                           "nvvm/libdevice");
}

Expected<Toolkit> Toolkit::find(StringRef Requested) {
  if (!Requested.empty())
    return namedToolkit(Requested.str(), "--cuda-path");
  for (StringRef Variable : Variables)
    if (std::string Root = sys::Process::GetEnv(Variable).value_or("");
        !Root.empty())
      return namedToolkit(Root, Variable);
  std::vector<Toolkit> Found = all();
  return Found.empty() ? Toolkit() : Found.front();
}

Error Toolkit::require() const {
  if (!Root.empty())
    return Error::success();
  return createStringError(
      "no CUDA toolkit found; install CUDA 13, then set CUDA_HOME");
}

unsigned Toolkit::version() const {
  unsigned Number = 0;
  if (auto Header = MemoryBuffer::getFile(Includes + "/cuda.h"))
    (*Header)
        ->getBuffer()
        .split("#define CUDA_VERSION ")
        .second.consumeInteger(10, Number);
  return Number;
}

Expected<std::string> Toolkit::release() const {
  Expected<std::string> Text =
      ask({tool("ptxas"), "--version"}, {}, "", [](StringRef) { return true; });
  if (!Text)
    return Text;
  return StringRef(*Text).split(", V").second.split('\n').first.str();
}

} // namespace ptxlower
