//===- ResultKeys.cpp - All that a job's result depends on, but its files -===//

#include "Driver/Clang/ResultKeys.h"
#include "Cache/Bytes.h"
#include "Cache/Flags.h"
#include "Cache/Store.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ptxlower {

template <typename T> static std::string spell(const std::optional<T> &Value) {
  return Value ? toBytes(*Value) : "";
}

/// This names each member, so that it does not compile if one is added.
static std::string spell(const PassOptions &Options) {
  const auto &[Math, Registers, Restricts, IsWhole, Disabled, IsSystem, KeepIR,
               Explains, NvccNames, StaticStubs, Hides, ClangLinker, IsClosed,
               IsSource, IsInlined, Marks, Tracks, DropLocations, DropCookies,
               UnitID, Forced, Libdevice, Addresses, OnModule, OnLowered,
               OnInlined, OnOptimized, IsUsers, OnError] = Options;
  const auto &[Flushes, Fuses, Divide, SquareRoot, Fast] = Math;
  return toBytes(spell(Flushes), spell(Fuses), Divide, SquareRoot, Fast,
                 Registers, Restricts, IsWhole, join(Disabled, ","), IsSystem,
                 KeepIR, Explains, NvccNames, StaticStubs, spell(Hides),
                 Forced ? Forced->name() + utostr(Forced->PTX) : "");
}

std::optional<ResultCache::Keys> resultKeys(const Job &J,
                                            const Resources &With) {
  uint64_t Libdevice = stampOf(J.Where.LibdeviceFolder + LibdeviceFile.str());
  // An option of LLVM may have it print, or read any file.
  if (!With.Cache || !With.Cache->isEnabled() || !J.Args.ReusesResults ||
      J.IsIR || !is_contained({OutputKind::PTX, OutputKind::Object}, J.Emit) ||
      !Libdevice ||
      With.CC1.getFrontendOpts().LLVMArgs.size() > (J.isForHost() ? 0 : 1))
    return std::nullopt;

  // Each command has other names for these.
  clang::CompilerInvocation Flags(With.CC1);
  Flags.getFrontendOpts().OutputFile.clear();
  Flags.getCodeGenOpts().ObjectFilenameForDebug.clear();
  if (std::string &Rule = Flags.getDependencyOutputOpts().OutputFile;
      !Rule.empty())
    Rule = "rule";
  std::string Frontend = toBytes(Flags.getCC1CommandLine());
  Flags.getDependencyOutputOpts() = {};
  Flags.getPreprocessorOpts().Macros.clear();
  Flags.getPreprocessorOpts().Includes.clear();
  Flags.getHeaderSearchOpts().UserEntries.clear();
  std::string Backend = toBytes(Flags.getCC1CommandLine(), spell(J.Args.Passes),
                                J.Args.IsFamily, Libdevice, J.UnitID);

  SmallString<128> Folder;
  if (sys::fs::current_path(Folder))
    return std::nullopt;
  Frontend += toBytes(Backend, spell(J.Args.Language), J.PosesAsNVRTC,
                      Folder.str().str(), J.Input->Name, J.Where.Includes);
  for (const Header &H : J.Input->Headers)
    Frontend += toBytes(H.Name, fingerprint(H.Text));
  // A library's client gives many programs the same name.
  if (!With.ShortLived)
    Frontend += fingerprint(*J.Input->Text);
  ResultCache::Keys Keys{fingerprint(Frontend), fingerprint(Backend), ""};
  if (J.Generation) {
    Flags.getTargetOpts().CPU.clear();
    Keys.Generation = fingerprint(toBytes(Flags.getCC1CommandLine(),
                                          spell(J.Args.Passes), *J.Generation));
  }
  return Keys;
}

} // namespace ptxlower
