//===- HostSymbols.cpp - The host's symbols for kernels and variables -----===//

// The runtime finds a kernel by the address of the host function that launches
// it, and a variable by that of its shadow. If a linker merges two of those,
// one file runs the other's kernel, with the other's variables.

#include "Dialect/Sema/Variables.h"
#include "Frontend/GeneratedModule.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace ptxlower {

/// Other files may still count on an explicit instantiation.
static void makePrivateCopy(llvm::Function &Stub) {
  if (!Stub.hasLinkOnceLinkage()) {
    auto *Exported = llvm::GlobalAlias::create(Stub.getLinkage(), "", &Stub);
    Exported->setVisibility(Stub.getVisibility());
    Exported->takeName(&Stub);
    Stub.setName(Exported->getName() + ".own");
  }
  Stub.setComdat(nullptr);
  Stub.setLinkage(llvm::GlobalValue::InternalLinkage);
}

void bindSymbols(const GeneratedModule &M, const PassOptions &Options) {
  for (llvm::GlobalObject &Symbol : M.IR.global_objects()) {
    if (Symbol.isDeclarationForLinker() || Symbol.hasLocalLinkage())
      continue;
    const auto *D = dyn_cast_if_present<NamedDecl>(
        M.Generator.GetDeclForMangledName(Symbol.getName()));
    if (!D || (!D->hasAttr<CUDAGlobalAttr>() && !isDeviceVariable(*D)))
      continue;
    if (Options.HidesDeviceEntities != false && Symbol.hasDefaultVisibility() &&
        !D->getLinkageAndVisibility().isVisibilityExplicit())
      Symbol.setVisibility(Options.HidesDeviceEntities
                               ? llvm::GlobalValue::HiddenVisibility
                               : llvm::GlobalValue::ProtectedVisibility);
    // With relocatable code, the device's linker merges the kernels as well.
    if (const auto *Kernel = dyn_cast<FunctionDecl>(D);
        Kernel && Kernel->isTemplateInstantiation() &&
        Options.HasStaticTemplateStubs &&
        !M.CI.getLangOpts().GPURelocatableDeviceCode)
      makePrivateCopy(cast<llvm::Function>(Symbol));
  }
}

void selectDefaultStream(const GeneratedModule &M) {
  llvm::Function *Launch = M.IR.getFunction("cudaLaunchKernel");
  if (!Launch || !M.CI.getPreprocessor().isMacroDefined(
                     "__CUDART_API_PER_THREAD_DEFAULT_STREAM"))
    return;
  Launch->replaceAllUsesWith(M.IR.getOrInsertFunction("cudaLaunchKernel_ptsz",
                                                      Launch->getFunctionType())
                                 .getCallee());
  Launch->eraseFromParent();
}

} // namespace ptxlower
