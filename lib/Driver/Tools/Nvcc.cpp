//===- Nvcc.cpp - The flags of NVIDIA's nvcc ------------------------------===//

#include "Driver/Tools/Tools.h"

using namespace llvm;

namespace ptxlower {

Words nvccCommand(const Build &B, const std::string &Input,
                  const std::string &Output) {
  const Settings &Args = B.Args;
  Words Command = {B.Tools.Nvcc};
  bool Links = Args.Last > Phase::Compile || Args.LinksDeviceCodeOnly;
  if (Args.Inputs.size() == 1 && !Links) {
    append_range(Command, Args.Given);
    return Command;
  }
  // These words already have those of the two variables.
  Command.insert(Command.begin(), {"env", "-u", "NVCC_PREPEND_FLAGS", "-u",
                                   "NVCC_APPEND_FLAGS"});
  append_range(Command, Args.ForOneInput);
  if (Links) {
    erase_if(Command, [](StringRef Word) {
      return is_contained({"cubin", "fatbin"}, Word.ltrim('-'));
    });
    Command.emplace_back("-c");
  }
  Command.push_back(Input);
  if (!Output.empty())
    append_values(Command, "-o", Output);
  return Command;
}

} // namespace ptxlower
