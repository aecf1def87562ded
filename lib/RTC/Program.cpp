//===- Program.cpp - One NVRTC program ------------------------------------===//

#include "RTC/Program.h"
#include "Basic/Markers.h"
#include "Driver/Assembler.h"
#include "RTC/NvidiaLibrary.h"
#include "RTC/Reports.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ptxlower::rtc {

/// Never destroyed, since a thread may still compile while the process exits.
static const Compiler &sharedCompiler() {
  static const Compiler *Shared = new Compiler;
  return *Shared;
}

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
  return formatv("{0} error{1} detected in the compilation of \"{2}\".\n",
                 Count, Count == 1 ? "" : "s", File);
}

Status Program::build(const std::vector<std::string> &Options,
                      const Settings &Args) {
  SmallVector<Phase, 2> Phases;
  auto Time =
      [&, Last = std::chrono::steady_clock::now()](const char *Name) mutable {
        auto Now = std::chrono::steady_clock::now();
        Phases.push_back({Name, Now - std::exchange(Last, Now)});
      };

  auto Fail = [&](Error Failure) {
    Log += "nvrtc: error: " + toString(std::move(Failure)) + "\n";
    return Status::Compilation;
  };

  // A real architecture gets a cubin, and a virtual one does not.
  const Architecture &Target = Args.Targets.front();
  std::optional<Assembler> Ptxas;
  Installation Where = cantFail(Installation::find(""));
  if (!Target.Real.empty() && !Where.Toolkit.empty())
    if (Error Failure =
            Ptxas.emplace(ptxasCommand(Args, Target.Real.front(), Where))
                .startEarly())
      return Fail(std::move(Failure));

  Request Job = Input;
  Job.Text = Input.Text.value_or("") + nameDefinitions(Names);
  Job.Options = Options;
  Result Outcome = sharedCompiler().compile(Job);
  Time("ptxlower");
  Log += Outcome.Log;
  if (!Outcome.Succeeded) {
    Log += countErrors(Outcome, Input.Name);
    return Outcome.Crashed ? Status::InternalError : Status::Compilation;
  }
  // NVRTC makes an empty module then.
  if (Args.Emit == OutputKind::Nothing)
    Outcome = sharedCompiler().compile(
        {Input.Name,
         "",
         {"--nvrtc-options", "-arch=" + Target.Virtual.name()},
         {}});
  PTX = std::move(Outcome.Output);
  for (auto [Index, Name] : enumerate(Names))
    Name.Lowered = loweredName(PTX, Index);

  if (Ptxas) {
    Result Assembled;
    Assembled.Output = PTX;
    if (Error Failure = Ptxas->assemble(Assembled))
      return Fail(std::move(Failure));
    Time("ptxas");
    Log += Assembled.Log;
    Cubin = std::move(Assembled.Output);
  }
  Compiled = true;
  return Args.TimesFile.empty() ? Status::Success
                                : reportTimes(*this, Args.TimesFile, Phases);
}

Status Program::compile(ArrayRef<const char *> Words) {
  for (std::string *Output : {&PTX, &Cubin, &LTOIR, &OptiXIR, &Log})
    Output->clear();
  record(*this, Words);
  std::vector<std::string> Options = {"--nvrtc-options"};
  append_range(Options, Words);
  Expected<Settings> Parsed = Settings::parse(Options);
  if (Parsed.errorIsA<RefusedOption>())
    return compileWithNvidia(*this, Words, toString(Parsed.takeError()));
  if (!Parsed) {
    Log += "nvrtc: error: " + toString(Parsed.takeError()) + "\n";
    return Status::InvalidOption;
  }
  if (!Parsed->Lacks.empty()) {
    std::string Reason = "ptxlower has no " + Parsed->Lacks.str();
    if (hasNvidiaLibrary())
      return compileWithNvidia(*this, Words, Reason);
    Log += "nvrtc: warning: " + Reason + "\n";
  }
  if (FlowCallback && FlowCallback(FlowPayload, nullptr) == 1)
    return Status::Cancelled;
  return build(Options, *Parsed);
}

} // namespace ptxlower::rtc
