//===- Ptxas.cpp - The flags of ptxas -------------------------------------===//

#include "Driver/Tools/Tools.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ptxlower {

Words ptxasFlags(const Settings &Args) {
  const PassOptions &Passes = Args.Frontend.Passes;
  Words Flags;
  if (Args.Device.Relocatable)
    Flags.emplace_back("--compile-only");
  if (Args.Device.Extensible)
    Flags.emplace_back("-ewp");
  append_range(Flags, Args.Device.Ptxas);
  if (!Passes.Math.FuseMultiplyAdd.value_or(true))
    append_values(Flags, "--fmad", "false");
  if (Passes.MaxRegisters)
    Flags.push_back("-maxrregcount=" + std::to_string(Passes.MaxRegisters));
  if (Args.Device.Debug == DeviceSettings::Debugging::Full)
    append_values(Flags, "-g", "--dont-merge-basicblocks", "--return-at-end");
  if (Args.Device.Debug == DeviceSettings::Debugging::Lines)
    Flags.emplace_back("--generate-line-info");
  return Flags;
}

bool keepsResults(const Settings &Args, const Words &OwnFlags) {
  auto MayNameFile = [](StringRef Flag) {
    StringRef Value = Flag.substr(Flag.rfind('=') + 1);
    return Value.contains('/') || sys::fs::exists(Value);
  };
  return Args.Frontend.UseCache && Args.Frontend.ReusesResults &&
         none_of(OwnFlags, MayNameFile);
}

Step ptxasStep(const Build &B, const std::string &GPU, const std::string &PTX,
               const std::string &Cubin) {
  Step S;
  S.Command = {B.Tools.Kit.tool("ptxas"), "-arch=" + GPU, "-m64"};
  append_range(S.Command, ptxasFlags(B.Args));
  if (B.Args.Source.HidesWarnings)
    S.Command.emplace_back("-w");
  if (is_contained(B.Args.Source.FatalWarnings, "all-warnings"))
    S.Command.emplace_back("--warning-as-error");
  S.Assembles = true;
  S.IsRepeatable = keepsResults(B.Args, B.Args.Device.Ptxas);
  S.addInput("", PTX);
  S.Command.emplace_back("-o");
  S.addProduct("", Cubin);
  if (B.Args.Whose != Front::Nvcc)
    S.Complaint = "ptxas failed; --emit=ptx shows its input";
  return S;
}

} // namespace ptxlower
