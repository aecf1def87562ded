//===- Toolkit.cpp - Finds the CUDA toolkit -------------------------------===//

#include "Driver/Toolkit.h"
#include "Driver/Questions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringRef Variables[] = {"PTXLOWER_TOOLKIT", "CUDA_HOME",
                                          "CUDA_PATH"};

#ifdef __aarch64__
#define TARGET_FOLDER "/targets/sbsa-linux"
#define MULTIARCH "aarch64-linux-gnu"
#else
#define TARGET_FOLDER "/targets/x86_64-linux"
#define MULTIARCH "x86_64-linux-gnu"
#endif

namespace {
/// Where the parts lie below the folder that holds bin/ptxas.
struct Layout {
  const char *Includes;
  const char *Libraries;
  const char *Libdevice = "/nvvm/libdevice";
  const char *LinkStub = "/bin/crt/link.stub";
};
} // namespace

static constexpr Layout Layouts[] = {
    // Debian and Ubuntu.
    {"/include", "/lib/" MULTIARCH, "/lib/nvidia-cuda-toolkit/libdevice",
     "/lib/nvidia-cuda-toolkit/bin/crt/link.stub"},
    // NVIDIA's installer. Its wheels have lib/ in place of lib64/.
    {"/include", "/lib64"},
    // conda.
    {TARGET_FOLDER "/include", TARGET_FOLDER "/lib"}};

static std::optional<Toolkit> toolkitAt(const std::string &Root) {
  for (const Layout &Parts : Layouts) {
    Toolkit Kit{Root, Root + Parts.Includes, Root + Parts.Libraries,
                Root + Parts.Libdevice, Root + Parts.LinkStub};
    if (Root.empty() || !sys::fs::exists(Kit.LibdeviceFolder + LibdeviceFile))
      continue;
    if (!sys::fs::exists(Kit.Libraries))
      Kit.Libraries = Root + "/lib";
    if (auto Header = MemoryBuffer::getFile(Kit.Includes + "/cuda.h")) {
      unsigned Version = 0;
      (*Header)
          ->getBuffer()
          .split("#define CUDA_VERSION ")
          .second.consumeInteger(10, Version);
      Kit.CUDA = Release::of(Version);
      return Kit;
    }
  }
  return std::nullopt;
}

static std::string rootOfProgram(const Twine &Path) {
  SmallString<128> Real;
  std::ignore = sys::fs::real_path(Path, Real);
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

/// The `nvidia` folders of the Python environment that this program is in.
static Words wheelFolders(const std::string &Prefix) {
  Words Folders = {Prefix + "/nvidia"};
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Prefix + "/lib", Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (sys::path::filename(Entry->path()).starts_with("python3"))
      for (const char *Site : {"/site-packages", "/dist-packages"})
        Folders.push_back(Entry->path() + Site + "/nvidia");
  return Folders;
}

static std::string ownPrefix() {
  return rootOfProgram(sys::fs::getMainExecutable("", nullptr));
}

/// Offers each toolkit that no variable names, until \p Takes one.
static void search(function_ref<bool(const Toolkit &)> Takes) {
  auto Try = [&](const std::string &Root) {
    std::optional<Toolkit> Kit = toolkitAt(Root);
    return Kit && Takes(*Kit);
  };
  if (ErrorOr<std::string> Ptxas = sys::findProgramByName("ptxas");
      Ptxas && Try(rootOfProgram(*Ptxas)))
    return;
  std::string Prefix = ownPrefix();
  if (any_of(Words{Prefix, "/usr/local/cuda", "/opt/cuda"}, Try))
    return;
  for (const std::string &Folder : wheelFolders(Prefix))
    if (Try(Folder + "/cu" + utostr(Release::all().back().major())))
      return;
}

std::vector<Toolkit> Toolkit::all() {
  std::vector<Toolkit> Found;
  for (StringRef Variable : Variables)
    if (std::optional<Toolkit> Kit =
            toolkitAt(sys::Process::GetEnv(Variable).value_or("")))
      Found.push_back(*Kit);
  search([&](const Toolkit &Kit) {
    Found.push_back(Kit);
    return false;
  });
  return Found;
}

static Expected<Toolkit> unlessTooOld(Toolkit Kit) {
  if (!Kit.CUDA.isTooOld())
    return Kit;
  return createStringError("the toolkit in '" + Kit.Root + "' is " +
                           Kit.CUDA.name() + ", and ptxlower needs " +
                           Release::all().front().name() +
                           " or later; set CUDA_HOME to a newer one");
}

static Expected<Toolkit> namedToolkit(const std::string &Root, StringRef By) {
  // Builds also name conda's folder of one target, or Debian's lib/cuda.
  StringRef Outer = StringRef(Root).rtrim('/');
  std::ignore =
      Outer.consume_back(TARGET_FOLDER) || Outer.consume_back("/lib/cuda");
  for (const std::string &Folder : {Root, Outer.str()})
    if (std::optional<Toolkit> Kit = toolkitAt(Folder);
        Kit && (Folder == Outer || sys::fs::exists(Kit->tool("ptxas"))))
      return unlessTooOld(*Kit);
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
  Toolkit Best;
  search([&](const Toolkit &Kit) {
    if (Best.Root.empty() || !Kit.CUDA.isTooOld())
      Best = Kit;
    return !Kit.CUDA.isTooOld();
  });
  return unlessTooOld(Best);
}

Release Toolkit::releaseAt(StringRef Requested) {
  return expectedToOptional(find(Requested)).value_or(Toolkit()).CUDA;
}

Error Toolkit::require() const {
  if (!Root.empty())
    return Error::success();
  if (any_of(wheelFolders(ownPrefix()), [](const std::string &Folder) {
        return sys::fs::exists(Folder + "/cuda_runtime");
      }))
    return createStringError(
        "no CUDA toolkit found; NVIDIA's wheels of CUDA 12 lack fatbinary and "
        "nvlink, so install a system or conda toolkit, then set CUDA_HOME");
  return createStringError("no CUDA toolkit found; set CUDA_HOME, or install "
                           "one with: pip install 'ptxlower[toolkit]'");
}

Expected<std::string> Toolkit::release() const {
  Expected<std::string> Text =
      ask({tool("ptxas"), "--version"}, {}, "", [](StringRef) { return true; });
  if (!Text)
    return Text;
  return StringRef(*Text).split(", V").second.split('\n').first.str();
}

} // namespace ptxlower
