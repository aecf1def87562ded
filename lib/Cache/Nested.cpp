//===- Nested.cpp - A compile inside another ------------------------------===//

#include "Cache/Nested.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace ptxlower {
namespace {

/// What is read from a pipe would be lost to the compile itself.
struct WithoutPipes : llvm::vfs::ProxyFileSystem {
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (auto Status = status(Path);
        Status && Status->getType() == llvm::sys::fs::file_type::fifo_file) {
      MetOne = true;
      return std::make_error_code(std::errc::invalid_seek);
    }
    return ProxyFileSystem::openFileForRead(Path);
  }
  bool MetOne = false;
};

} // namespace

/// No plugin has this name, so its arguments serve as a mark.
static constexpr const char *Mark = "ptxlower nested";

bool isNested(const CompilerInstance &CI) {
  return CI.getFrontendOpts().PluginArgs.count(Mark);
}

std::shared_ptr<CompilerInvocation> nestedInvocation(CompilerInstance &Parent) {
  auto Invocation =
      std::make_shared<CompilerInvocation>(Parent.getInvocation());
  Invocation->getDependencyOutputOpts() = {};
  Invocation->getHeaderSearchOpts().Verbose = false;

  FrontendOptions &Frontend = Invocation->getFrontendOpts();
  Frontend.PluginArgs.try_emplace(Mark);
  // The compile that follows can reuse what this one frees.
  Frontend.DisableFree = false;
  Frontend.ShowStats = false;

  CodeGenOptions &CodeGen = Invocation->getCodeGenOpts();
  CodeGen.PassBuilderCallbacks.clear();
  CodeGen.OptRecordFile.clear();
  CodeGen.TimePasses = false;
  CodeGen.ClearASTBeforeBackend = false;

  DiagnosticOptions &Diagnostics = Invocation->getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.ShowColors = false;
  return Invocation;
}

bool runNested(CompilerInstance &Parent,
               std::shared_ptr<CompilerInvocation> Invocation,
               FrontendAction &Action, DiagnosticConsumer &Messages,
               IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  CompilerInstance CI(std::move(Invocation));
  auto Guarded = llvm::makeIntrusiveRefCnt<WithoutPipes>(std::move(Files));
  CI.setVirtualFileSystem(Guarded);
  CI.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);
  CI.setTarget(&Parent.getTarget());
  CI.setAuxTarget(Parent.getAuxTarget());
  if (Action.BeginSourceFile(CI, CI.getFrontendOpts().Inputs.front())) {
    llvm::consumeError(Action.Execute());
    Action.EndSourceFile();
  }
  return !Guarded->MetOne;
}

} // namespace ptxlower
