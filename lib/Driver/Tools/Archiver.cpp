//===- Archiver.cpp - The flags of ar -------------------------------------===//

#include "Driver/Tools/Tools.h"

using namespace llvm;

namespace ptxlower {

Step archiveStep(const Build &B, const Words &Objects,
                 const std::string &Archive) {
  Step S;
  S.Command = {B.Args.Host.Archiver, "cr"};
  append_range(S.Command, B.Args.Host.ArchiverFlags);
  S.Command.push_back(Archive);
  append_range(S.Command, Objects);
  S.Writes = {Archive};
  return S;
}

} // namespace ptxlower
