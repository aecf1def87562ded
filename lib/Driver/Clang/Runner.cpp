//===- Runner.cpp - Runs the jobs of the linked clang ---------------------===//

#include "Driver/Clang/Runner.h"
#include "Cache/HeaderCache.h"
#include "Dialect/Engine.h"
#include "Driver/Clang/DiagnosticLog.h"
#include "Driver/Clang/LLVMOptions.h"
#include "Driver/Clang/NVRTCLog.h"
#include "Support/Recovery.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

/// Debian's clangCodeGen expects Polly, which no GPU compile uses.
PassPluginLibraryInfo
getPollyPluginInfo() { // NOLINT(misc-use-internal-linkage)
  return {LLVM_PLUGIN_API_VERSION, "none", "", [](PassBuilder &) {}};
}

namespace ptxlower {

Runner::Runner(CompilerSettings Settings)
    : ShortLived(Settings.ShortLived), Cache(Settings.ShortLived) {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    registerRuleAttributes();
  });
}

/// Clang's driver searches the disk for GCC and CUDA each time that it runs.
std::shared_ptr<const clang::CompilerInvocation> Runner::cc1(const Job &J,
                                                             Verdict &Into) {
  SmallString<128> Folder;
  std::ignore = sys::fs::current_path(Folder);
  std::string Key = join_items('\0', Folder, J.Where.Root,
                               OutputKindNames[static_cast<size_t>(J.Emit)],
                               join(J.Clang, StringRef("\0", 1)));
  if (std::scoped_lock Lock(Mutex); Invocations.contains(Key))
    return Invocations[Key];
  std::shared_ptr<const clang::CompilerInvocation> CC1 = buildCC1(J, Into);
  std::scoped_lock Lock(Mutex);
  if (constexpr unsigned MaxKept = 256; Invocations.size() == MaxKept)
    Invocations.clear();
  if (Into.Log.empty())
    Invocations[Key] = CC1;
  return CC1;
}

Verdict Runner::compile(const Job &J, Store *Layers, Reliance &Relies,
                        bool TracksLocations, const Cores *Threads) {
  Verdict Outcome;
  // Outside the work, so that a crash does not keep its lock.
  LLVMOptions Options;
  Error Crash = runRecoverably(
      [&] {
        auto CC1 = cc1(J, Outcome);
        if (!CC1)
          return;
        if (Error Refused = Options.apply(*CC1))
          return addError(Outcome, std::move(Refused));
        if (!J.TraceFile.empty())
          timeTraceProfilerInitialize(J.TraceGranularity, "ptxlower");
        (J.IsIR ? compileIR : compileSource)(
            J, {*CC1, Layers, Relies, ShortLived, TracksLocations, Threads},
            Outcome);
        if (!J.TraceFile.empty()) {
          consumeError(timeTraceProfilerWrite(J.TraceFile, ""));
          timeTraceProfilerCleanup();
        }
      },
      Outcome.Log);
  if (Crash) {
    Outcome.IsFinal |= Crash.isA<DeepInput>();
    Outcome.Crashed = !Crash.isA<ExitRequest>();
    addError(Outcome, createFileError(J.Input->Name, std::move(Crash)));
  }
  return Outcome;
}

/// Clients of NVRTC find a program's headers by failing once for each.
static bool lacksHeader(const Job &J, const Verdict &Failed) {
  return J.PosesAsNVRTC && !Failed.Crashed &&
         any_of(Failed.Diagnostics, NVRTCLog::isMissingHeader);
}

Verdict Runner::run(const Job &J, const Cores &Threads) {
  Store *Kept = J.Args.UseCache ? &Cache : nullptr;
  Reliance Relies;
  Verdict Outcome =
      compile(J, Kept, Relies, /*TracksLocations=*/false, &Threads);
  if (Outcome.NeedsWholeModule) {
    Relies.Remark.clear();
    Outcome = compile(J, Kept, Relies, /*TracksLocations=*/false, nullptr);
  }
  Relies.Building.reset();
  Outcome.HitCache = Relies.IsHit;
  bool LacksLines = Outcome.HadModule && !J.isForHost();
  if (!Outcome.Succeeded &&
      (LacksLines || (Relies.isInvolved() && !lacksHeader(J, Outcome)))) {
    Outcome = compile(J, nullptr, Relies, /*TracksLocations=*/true, nullptr);
    if (Outcome.Succeeded)
      Cache.drop(Relies.suspect());
  }
  return Outcome;
}

} // namespace ptxlower
