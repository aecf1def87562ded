//===- Fatbinary.cpp - The flags of fatbinary -----------------------------===//

#include "Driver/Tools/Tools.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower {

static Step pack(const Build &B, ArrayRef<Image> Images, const Words &Flags) {
  Step S;
  S.Command = {B.Tools.Kit.tool("fatbinary"), "-64"};
  append_range(S.Command, Flags);
  append_range(S.Command, B.Args.Device.Fatbinary);
  for (const Image &Each : Images) {
    auto [Kind, Number] = StringRef(Each.GPU).split('_');
    S.addInput(("--image3=kind=" + Twine(Kind == "sm" ? "elf" : "ptx") +
                ",sm=" + Number + ",file=")
                   .str(),
               Each.Path);
  }
  return S;
}

Step fatbinaryStep(const Build &B, ArrayRef<Image> Images, StringRef Source,
                   const std::string &Output) {
  Words Flags;
  if (Words Later = ptxasFlags(B.Args); !Later.empty())
    Flags.push_back("--cmdline=" + join(Later, " ") + " ");
  if (B.Args.Device.Relocatable)
    Flags.emplace_back("--device-c");
  if (B.Args.Device.Debug == DeviceSettings::Debugging::Full)
    append_values(Flags, "-g", "--ident=" + Source.str());
  Step S = pack(B, Images, Flags);
  S.IsRepeatable = keepsResults(B.Args, B.Args.Device.Fatbinary);
  S.addProduct("--create=", Output);
  return S;
}

Step linkedFatbinaryStep(const Build &B, ArrayRef<Image> Images,
                         const std::string &Output, bool AsText) {
  Step S = pack(B, Images, {"-link"});
  S.addProduct(AsText ? "--embedded-fatbin=" : "--create=", Output);
  return S;
}

} // namespace ptxlower
