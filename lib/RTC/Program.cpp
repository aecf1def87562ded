//===- Program.cpp - One NVRTC program ------------------------------------===//

#include "RTC/Program.h"
#include "Basic/Markers.h"
#include "Driver/Clang/NVRTCLog.h"
#include "Driver/Clang/Runner.h"
#include "Driver/Executor.h"
#include "Driver/Tools/Tools.h"
#include "Options/Table.h"
#include "RTC/NvidiaLibrary.h"
#include "RTC/Reports.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ptxlower::rtc {

/// Never destroyed, since a thread may still compile while the process exits.
static Runner &sharedRunner() {
  static Runner *Shared = new Runner({});
  return *Shared;
}

unsigned ptxlowerToolkitVersion() { return Toolkit::releaseAt("").Version; }

static std::string nameVariable(size_t Index) {
  return formatv("{0}{1}", NameVariablePrefix, Index);
}

/// A variable that holds each named address makes clang instantiate the entity.
static std::string nameDefinitions(ArrayRef<Program::Name> Names) {
  std::string Text;
  for (auto [Index, Name] : enumerate(Names))
    Text +=
        formatv("\n\n#line {0} \"__nv_name_map\"\n__attribute__((device)) "
                "const volatile void *{1} = (const volatile void *)({2});\n",
                Index + 1, nameVariable(Index), Name.Expression);
  return Text;
}

static std::string loweredName(StringRef PTX, size_t Index) {
  return PTX.split("// " + nameVariable(Index) + " ")
      .second.split('\n')
      .first.str();
}

static std::string countErrors(const Result &Outcome, StringRef File) {
  size_t Count = count_if(Outcome.Diagnostics, [](const Diagnostic &D) {
    return D.Level == Diagnostic::Severity::Error;
  });
  if (!Count)
    return "";
  return formatv("{0} error{1} detected in the compilation of \"{2}\".\n",
                 Count, Count == 1 ? "" : "s", File);
}

Error Program::run(const Settings &Args, Request Source, Verdict &Into,
                   SmallVectorImpl<Timing> &Times) {
  Toolchain Tools;
  if (Error Failure = Toolkit::find("").moveInto(Tools.Kit))
    return Failure;
  Workspace Files = Workspace::inMemory();
  Expected<Plan> P = planRequest(Args, Tools, Files, std::move(Source));
  if (!P)
    return P.takeError();
  Execution How{&sharedRunner()};
  How.OnSuccess = [&, Last = std::chrono::steady_clock::now()](
                      const Step &S) mutable {
    auto Now = std::chrono::steady_clock::now();
    Times.push_back(
        {S.Compile ? "ptxlower" : "ptxas", Now - std::exchange(Last, Now)});
    (S.Compile ? PTX : Cubin) = cantFail(Files.read(S.Products.front().Path));
  };
  return execute(*P, Files, How, Into);
}

Status Program::build(Settings Args, Verdict &Outcome) {
  Request Source = Input;
  Source.Text = Input.Text.value_or("") + nameDefinitions(Names);
  SmallVector<Timing, 2> Times;
  auto Run = [&] {
    Error Failure = run(Args, Source, Outcome, Times);
    Log += std::exchange(Outcome.Log, "");
    if (Failure)
      Log += "nvrtc: error: " + toString(std::move(Failure)) + "\n";
    return Outcome.Succeeded;
  };
  // After a check of the syntax, NVRTC makes an empty module.
  bool OnlyChecks = Args.Last == Phase::Syntax;
  if (!OnlyChecks || Run()) {
    if (OnlyChecks)
      Source.Text = "";
    // A real architecture gets a cubin, and a virtual one does not.
    Args.Last =
        Args.Device.Targets.front().Real.empty() ? Phase::PTX : Phase::Cubin;
    Compiled = Run();
  }
  if (!Outcome.Succeeded) {
    Log += countErrors(Outcome, Input.Name);
    return Outcome.Crashed ? Status::InternalError : Status::Compilation;
  }
  for (auto [Index, Name] : enumerate(Names))
    Name.Lowered = loweredName(PTX, Index);
  return Args.TimesFile.empty() ? Status::Success
                                : reportTimes(*this, Args.TimesFile, Times);
}

Status Program::compile(ArrayRef<const char *> Options) {
  for (std::string *Output : {&PTX, &Cubin, &LTOIR, &OptiXIR, &TileIR, &Log})
    Output->clear();
  record(*this, Options);
  Expected<Settings> Parsed = Settings::parse(
      Words(Options.begin(), Options.end()), Front::NVRTC, Toolkit::releaseAt);
  // The toolkit's own library may know an option that ours does not.
  if (!Parsed && (Parsed.errorIsA<RefusedOption>() || hasNvidiaLibrary()))
    return compileWithNvidia(*this, Options, toString(Parsed.takeError()));
  if (!Parsed) {
    Log += "nvrtc: error: " + toString(Parsed.takeError()) + "\n";
    return Status::InvalidOption;
  }
  if (!Parsed->Lacks.empty()) {
    std::string Reason = "ptxlower has no " + Parsed->Lacks.str();
    if (hasNvidiaLibrary())
      return compileWithNvidia(*this, Options, Reason);
    Log += "nvrtc: warning: " + Reason + "\n";
  }
  if (FlowCallback && FlowCallback(FlowPayload, nullptr) == 1)
    return Status::Cancelled;
  // A program has no file to watch, so all of its text names it.
  std::string Text = join(Parsed->Given, " ") + Input.Text.value_or("");
  for (const Header &Each : Input.Headers)
    Text += Each.Text;
  HandoverRecord Record(Input.Name, Text);
  if (std::optional<Cause> Known = Record.cause(); Known && hasNvidiaLibrary())
    return compileWithNvidia(*this, Options, Known->Reason);
  Verdict Outcome;
  Status Ours = build(std::move(*Parsed), Outcome);
  // Clients find a program's headers by failing once for each.
  if (Outcome.Succeeded || Outcome.IsFinal ||
      any_of(Outcome.Diagnostics, NVRTCLog::isMissingHeader) ||
      !hasNvidiaLibrary())
    return Ours;
  Cause Why = Cause::of(Outcome, Input);
  Status Theirs = compileWithNvidia(*this, Options, Why.Reason);
  if (Theirs == Status::Success)
    Record.remember(Why);
  return Theirs;
}

} // namespace ptxlower::rtc
