//===- RuntimeFunctions.cpp - The runtime's functions on the device -------===//

// nvcc has one function where the toolkit declares it for each side. Clang has
// two, of which only the host's has default arguments.

#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"

using namespace clang;

namespace ptxlower {

bool joinRuntimeFunctions(RuleContext &C, FunctionDecl &New) {
  if (!New.getIdentifier() || !New.getName().starts_with("cuda") ||
      !C.isInToolchain(New.getLocation()))
    return false;
  IdentifierInfo &Aside =
      C.S.Context.Idents.get(("__device_" + New.getName()).str());
  // Two templates would make `cudaMalloc<float>` ambiguous. The device's comes
  // first, and the host's calls the same function as it does.
  if (FunctionTemplateDecl *Template = New.getDescribedFunctionTemplate()) {
    if (writtenSpace(C.S, New) == ExecutionSpace::Device &&
        New.getStorageClass() == SC_Static &&
        C.S.SourceMgr.getFilename(New.getLocation())
            .ends_with("cuda_device_runtime_api.h")) {
      New.setDeclName(&Aside);
      Template->setDeclName(&Aside);
    } else if (!C.S.Context.getTranslationUnitDecl()->lookup(&Aside).empty()) {
      setSpace(New, ExecutionSpace::HostDevice);
    }
    return true;
  }
  for (FunctionDecl *Old : findCandidates(C.S, New))
    if (runsOnDevice(*Old) && !runsOnDevice(New))
      for (auto [From, To] : llvm::zip(New.parameters(), Old->parameters()))
        if (From->hasDefaultArg() && !To->hasDefaultArg())
          To->setDefaultArg(From->getDefaultArg());
  return false;
}

} // namespace ptxlower
