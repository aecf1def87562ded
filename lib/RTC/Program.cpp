//===- Program.cpp - One NVRTC program ------------------------------------===//

#include "RTC/Program.h"
#include "CodeGen/Markers.h"
#include "Options/Settings.h"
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

/// Clients parse this, so it has NVRTC's form and, for a missing header, its
/// words.
static std::string formatLog(ArrayRef<Diagnostic> Diagnostics) {
  static constexpr StringRef Levels[] = {"note", "remark", "warning", "error"};
  std::string Log;
  for (const Diagnostic &D : Diagnostics) {
    Log += D.Line ? formatv("{0}({1}): ", D.File, D.Line).str() : "nvrtc: ";
    auto [Quoted, Rest] =
        StringRef(D.Message).drop_front().split("' file not found");
    if (StringRef(D.Message).contains("' file not found"))
      Log += formatv(
          "catastrophic error: could not open source file \"{0}\"{1}\n\n",
          Quoted, Rest);
    else
      Log += formatv("{0}: {1}\n\n", Levels[static_cast<unsigned>(D.Level)],
                     D.Message);
  }
  return Log;
}

Status Program::compile(ArrayRef<const char *> Words) {
  PTX.clear();
  Cubin.clear();
  std::vector<std::string> Options = {"--nvrtc-options"};
  append_range(Options, Words);
  Expected<Settings> Parsed = Settings::parse(Options);
  if (!Parsed) {
    Log = "nvrtc: error: " + toString(Parsed.takeError()) + "\n";
    return Status::InvalidOption;
  }
  if (FlowCallback && FlowCallback(FlowPayload, nullptr) == 1)
    return Status::Cancelled;

  Request Job = Input;
  Job.Text = Input.Text.value_or("") + nameDefinitions(Names);
  Job.Options = std::move(Options);
  Result Outcome = sharedCompiler().compile(Job);
  Log = formatLog(Outcome.Diagnostics);
  if (!Outcome.Succeeded)
    return Outcome.Crashed ? Status::InternalError : Status::Compilation;
  for (auto [Index, Name] : enumerate(Names))
    Name.Lowered = loweredName(Outcome.Output, Index);

  // A real architecture gets a cubin, and a virtual one does not.
  if (!Parsed->Targets.front().Real.empty() &&
      Parsed->Emit != OutputKind::Nothing) {
    Result Assembled = sharedCompiler().assemble(Outcome.Output, Job.Options);
    Log += Assembled.Log;
    if (!Assembled.Succeeded)
      return Status::Compilation;
    Cubin = std::move(Assembled.Output);
  }
  PTX = std::move(Outcome.Output);
  Compiled = true;
  return Status::Success;
}

} // namespace ptxlower::rtc
