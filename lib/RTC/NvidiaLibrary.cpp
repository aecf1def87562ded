//===- NvidiaLibrary.cpp - Hands a compile to NVIDIA's NVRTC --------------===//

#include "RTC/NvidiaLibrary.h"
#include "Driver/Handover.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace llvm;

namespace ptxlower::rtc {
namespace {

struct Library {
  void *Handle = nullptr;
  std::string Path;

  template <typename... Types>
  Status call(const Twine &Name, Types... Arguments) const {
    void *Function = dlsym(Handle, ("nvrtc" + Name).str().c_str());
    return Function
               ? reinterpret_cast<Status (*)(Types...)>(Function)(Arguments...)
               : Status::InternalError;
  }

  std::string output(StringRef What, void *Program) const {
    size_t Size = 0;
    call("Get" + What + "Size", Program, &Size);
    std::string Bytes(Size, '\0');
    call("Get" + What, Program, Bytes.data());
    return Bytes;
  }
  std::string text(StringRef What, void *Program) const {
    return StringRef(output(What, Program)).rtrim('\0').str();
  }
};

} // namespace

/// NVRTC asks for its second library by name alone, and would miss it.
static void loadBuiltins(StringRef Folder) {
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (sys::path::filename(Entry->path()).starts_with("libnvrtc-builtins.so."))
      dlopen(Entry->path().c_str(), RTLD_LAZY);
}

static Library load() {
  unsigned Major = Toolkit::releaseAt("").major();
  for (const Toolkit &Kit : Toolkit::all()) {
    std::string Path = Kit.Libraries + "/libnvrtc.so." + std::to_string(Major);
    void *Handle = dlopen(Path.c_str(), RTLD_LAZY);
    // Our own may have been put in the place of NVIDIA's.
    if (!Handle || dlsym(Handle, "ptxlowerToolkitVersion"))
      continue;
    loadBuiltins(Kit.Libraries);
    return {Handle, Path};
  }
  return {};
}

static const Library &nvidia() {
  static const Library *Loaded = new Library(load());
  return *Loaded;
}

bool hasNvidiaLibrary() { return mayHandOver() && nvidia().Handle; }

void *findInNvidiaLibrary(const char *Function) {
  return nvidia().Handle ? dlsym(nvidia().Handle, Function) : nullptr;
}

Status compileWithNvidia(Program &P, ArrayRef<const char *> Options,
                         StringRef Reason) {
  if (!hasNvidiaLibrary()) {
    P.Log = "nvrtc: error: " + Reason.str() +
            "; install NVIDIA's NVRTC, as from the package nvidia-cuda-nvrtc, "
            "and it will do such compiles\n";
    return Status::InvalidOption;
  }

  const Library &Nvidia = nvidia();
  SmallVector<const char *> Texts;
  SmallVector<const char *> Names;
  for (const Header &H : P.Input.Headers) {
    Texts.push_back(H.Text.c_str());
    Names.push_back(H.Name.c_str());
  }
  void *Theirs = nullptr;
  std::string Source = P.Input.Text.value_or("");
  Status Outcome = Nvidia.call(
      "CreateProgram", &Theirs, Source.c_str(), P.Input.Name.c_str(),
      static_cast<int>(Texts.size()), Texts.data(), Names.data());
  if (Outcome != Status::Success)
    return Outcome;
  for (const Program::Name &Name : P.Names)
    Nvidia.call("AddNameExpression", Theirs, Name.Expression.c_str());
  if (P.FlowCallback)
    Nvidia.call("SetFlowCallback", Theirs, P.FlowCallback, P.FlowPayload);
  Outcome = Nvidia.call("CompileProgram", Theirs,
                        static_cast<int>(Options.size()), Options.data());

  P.Log = Outcome == Status::Success
              ? "nvrtc: note: " + Reason.str() + "; " + Nvidia.Path +
                    " did this compile\n"
              : "nvrtc: note: " + Nvidia.Path +
                    " was given this compile, and these are its errors\n";
  P.Log += Nvidia.text("ProgramLog", Theirs);
  P.PTX = Nvidia.text("PTX", Theirs);
  P.Cubin = Nvidia.output("CUBIN", Theirs);
  P.LTOIR = Nvidia.output("LTOIR", Theirs);
  P.OptiXIR = Nvidia.output("OptiXIR", Theirs);
  P.TileIR = Nvidia.output("TileIR", Theirs);
  for (Program::Name &Name : P.Names) {
    const char *Lowered = nullptr;
    Nvidia.call("GetLoweredName", Theirs, Name.Expression.c_str(), &Lowered);
    Name.Lowered = Lowered ? Lowered : "";
  }
  P.Compiled = Outcome == Status::Success;
  Nvidia.call("DestroyProgram", &Theirs);
  return Outcome;
}

} // namespace ptxlower::rtc
