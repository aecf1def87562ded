//===- Nvlink.cpp - The flags of nvlink -----------------------------------===//

#include "Driver/Tools/Tools.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace ptxlower {

Step nvlinkStep(const Build &B, const Words &Objects, const Image &Output,
                const std::string &Registration) {
  const Settings &Args = B.Args;
  std::string Triple =
      B.Tools.Host ? B.Tools.Host->Triple : sys::getProcessTriple();
  Step S;
  S.Command = {B.Tools.Kit.tool("nvlink"), "-m64", "--arch=" + Output.GPU,
               StringRef(Triple).starts_with("aarch64") ? "-cpu-arch=AARCH64"
                                                        : "-cpu-arch=X86_64",
               "--host-ccbin=" + B.Tools.HostCompiler};
  if (!Registration.empty()) {
    S.Command.push_back("--register-link-binaries=" + Registration);
    S.Writes = {Registration};
  }
  if (Args.Host.Shared)
    S.Command.emplace_back("--shared");
  if (Args.Device.Debug == DeviceSettings::Debugging::Full)
    S.Command.emplace_back("-g");
  append_range(S.Command, Args.Device.Nvlink);
  append_range(S.Command, Args.Host.Libraries);
  append_range(S.Command, B.Tools.Kit.libraryFlags());
  append_range(S.Command, Objects);
  if (Args.Host.LinksDeviceRuntime)
    S.Command.emplace_back("-lcudadevrt");
  S.Command.emplace_back("-o");
  S.addProduct("", Output.Path);
  return S;
}

} // namespace ptxlower
