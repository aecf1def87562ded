//===- KernelsApart.cpp - Compiles a module's large kernels one by one ----===//

#include "Driver/Clang/KernelsApart.h"
#include "Cache/Bytes.h"
#include "Cache/Flags.h"
#include "Cache/ResultCache.h"
#include "Driver/Cores.h"
#include "Pipeline/Pipeline.h"
#include "Support/Recovery.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

bool KernelsApart::suits(const clang::CompilerInstance &CI) {
  const clang::CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  // Clang's driver gives each compile for a GPU one option of LLVM's.
  return CodeGen.OptimizationLevel && !CodeGen.TimePasses &&
         !CodeGen.DebugPassManager && CodeGen.DebugPass.empty() &&
         CodeGen.LimitFloatPrecision.empty() && !hasFurtherFiles(CI) &&
         CI.getFrontendOpts().LLVMArgs.size() <= 1;
}

KernelsApart::KernelsApart(clang::CompilerInstance &CI, PassOptions &Passes,
                           ResultCache *Results, const Cores &Threads)
    : CI(CI), Results(Results), Threads(Threads) {
  Passes.Addresses = &Addresses;
  Passes.OnInlined = [this](Function &Kernel, const PassOptions &Given) {
    return take(Kernel, Given);
  };
  Passes.OnOptimized = [this](Module &Rest) {
    if (!Parts.empty() && !this->CI.getDiagnostics().hasErrorOccurred())
      HasFailed = !finish(Rest);
  };
}

static bool hasOtherKernel(const Function &Kernel) {
  return any_of(*Kernel.getParent(), [&](const Function &Each) {
    return Each.hasKernelCallingConv() && &Each != &Kernel;
  });
}

bool KernelsApart::take(Function &Kernel, const PassOptions &Given) {
  // Files and lines are numbered through the whole module.
  if (CI.getCodeGenOpts().getDebugInfo() ||
      (Parts.empty() && !hasOtherKernel(Kernel)))
    return false;
  TimeTraceScope Time("DetachKernel");
  std::optional<KernelPart> Part = KernelPart::detach(Kernel);
  if (!Part)
    return false;
  if (Parts.empty())
    Options = Given;
  Parts.push_back(std::move(*Part));
  return true;
}

/// Any message makes it fail, since only the whole module can say where.
std::optional<KernelCode> KernelsApart::compile(const KernelPart &Part) const {
  bool HasMessage = false;
  LLVMContext Context;
  Context.setDiscardValueNames(CI.getCodeGenOpts().DiscardValueNames);
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Flag) {
        *static_cast<bool *>(Flag) |= Info->getSeverity() < DS_Remark &&
                                      Info->getKind() != DK_OptimizationFailure;
      },
      &HasMessage);
  std::unique_ptr<Module> M = Part.load(Context);

  AddressFacts Own{Addresses.Leak};
  PassOptions Passes = Options;
  Passes.IsInlined = true;
  Passes.Addresses = &Own;
  Passes.OnOptimized = KernelCode::nameVariables;
  Passes.OnError = [&](auto &&...) { HasMessage = true; };
  clang::CodeGenOptions CodeGen = CI.getCodeGenOpts();
  CodeGen.DisableFree = false;
  CodeGen.PassBuilderCallbacks = {
      [&](PassBuilder &PB) { registerPasses(PB, Passes); }};
  SmallString<0> PTX;
  clang::emitBackendOutput(
      CI, CodeGen, M->getDataLayoutStr(), M.get(), clang::Backend_EmitAssembly,
      CI.getVirtualFileSystemPtr(), std::make_unique<raw_svector_ostream>(PTX));
  if (HasMessage)
    return std::nullopt;
  KernelCode Code = KernelCode::read(*M, PTX);
  Code.Addresses = Own;
  return Code;
}

std::vector<std::optional<KernelCode>> KernelsApart::compileAll() const {
  bool IsCached = Results && Results->isActive();
  std::vector<std::optional<KernelCode>> Codes(Parts.size());
  std::vector<std::pair<size_t, std::string>> Missing;
  for (auto [Index, Part] : enumerate(Parts)) {
    std::string Key = fingerprint(Part.bitcode()) + toBytes(Addresses.Leak);
    if (auto Known = IsCached ? Results->loadKernel(Key) : std::nullopt)
      Codes[Index] = fromBytes<KernelCode>(*Known);
    else
      Missing.emplace_back(Index, Key);
  }
  if (Missing.size() < Parts.size())
    Results->remark("result",
                    formatv("{0} of {1} large kernels are known",
                            Parts.size() - Missing.size(), Parts.size())
                        .str());
  Threads.forEach(Missing.size(), [&](size_t Number) {
    size_t Index = Missing[Number].first;
    auto Compile = [&] { Codes[Index] = compile(Parts[Index]); };
    if (std::string Ignored; !currentLog())
      consumeError(runRecoverably(Compile, Ignored));
    else
      Compile();
  });
  for (const auto &[Index, Key] : Missing)
    if (const std::optional<KernelCode> &Code = Codes[Index]; Code && IsCached)
      Results->saveKernel(Key, toBytes(*Code));
  return Codes;
}

bool KernelsApart::finish(Module &Rest) {
  erase_if(Parts, std::mem_fn(&KernelPart::isUnused));
  std::vector<std::optional<KernelCode>> Codes = compileAll();
  AddressFacts All = Addresses;
  SmallVector<GlobalValue *> Needed;
  for (auto [Part, Code] : zip(Parts, Codes)) {
    if (!Code || !Part.adopt(*Code, Needed))
      return false;
    All.Leak |= Code->Addresses.Leak;
    All.AreTrusted |= Code->Addresses.AreTrusted;
  }
  appendToCompilerUsed(Rest, Needed);
  return !(All.Leak && All.AreTrusted);
}

} // namespace ptxlower
