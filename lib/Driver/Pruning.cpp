//===- Pruning.cpp - Makes a precompiled header cheap to use --------------===//

#include "Driver/Pruning.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace ptxlower {
namespace {

constexpr llvm::StringLiteral DeferredMark = "ptxlower.deferred";

class Pruner : public SemaConsumer {
  void InitializeSema(Sema &Semantics) override { S = &Semantics; }
  void HandleTranslationUnit(ASTContext &AST) override {
    if (AST.getDiagnostics().hasErrorOccurred())
      return;
    instantiateSystemTemplates();
    markDeferredDiagnostics();
    pruneLists();
  }

  bool isSystem(SourceLocation Location) const {
    return Location.isInvalid() ||
           S->getSourceManager().isInSystemHeader(Location);
  }

  /// The user's own instantiations wait: the rest of the file can change them.
  void instantiateSystemTemplates() {
    std::deque<Sema::PendingImplicitInstantiation> Users;
    llvm::erase_if(S->PendingInstantiations,
                   [&](const Sema::PendingImplicitInstantiation &Pending) {
                     bool IsUsers = !isSystem(Pending.second);
                     if (IsUsers)
                       Users.push_back(Pending);
                     return IsUsers;
                   });
    // With this set, a template that has no definition yet stays pending.
    const_cast<LangOptions &>(S->getLangOpts()).PCHInstantiateTemplates = true;
    S->PerformPendingInstantiations();
    llvm::append_range(S->PendingInstantiations, Users);
  }

  void markDeferredDiagnostics() {
    for (auto &[Function, Diagnostics] : S->DeviceDeferredDiags) {
      bool Matters =
          llvm::any_of(Diagnostics, [&](const PartialDiagnosticAt &D) {
            return S->Diags.getDiagnosticLevel(D.second.getDiagID(), D.first) >=
                   DiagnosticsEngine::Remark;
          });
      if (const FunctionDecl *Definition =
              Matters ? Function->getDefinition() : nullptr)
        const_cast<FunctionDecl *>(Definition)
            ->addAttr(AnnotateAttr::CreateImplicit(S->Context, DeferredMark,
                                                   nullptr, 0));
    }
  }

  void pruneLists() {
    // The check starts from emitted functions, and finds the others by itself.
    S->DeclsToCheckForDeferredDiags.remove_if([&](Decl *D) {
      const auto *Function = dyn_cast<FunctionDecl>(D);
      return Function && isSystem(D->getLocation()) &&
             !D->hasAttr<CUDAGlobalAttr>() &&
             S->getEmissionStatus(Function, /*Final=*/true) !=
                 Sema::FunctionEmissionStatus::Emitted;
    });
    auto &Unused = S->UnusedFileScopedDecls;
    Unused.erase(std::remove_if(
                     Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end(),
                     [&](const Decl *D) { return isSystem(D->getLocation()); }),
                 Unused.end());
  }

  Sema *S = nullptr;
};

} // namespace

std::unique_ptr<ASTConsumer> createPruner() {
  return std::make_unique<Pruner>();
}

void DeferredDiagnosticRestorer::InitializeSema(Sema &Semantics) {
  S = &Semantics;
  // Sema skips the check if this is empty, before it loads a marked function.
  S->DeviceDeferredDiags[nullptr];
}

void DeferredDiagnosticRestorer::HandleInterestingDecl(DeclGroupRef Group) {
  for (Decl *D : Group) {
    auto *Function = dyn_cast<FunctionDecl>(D);
    auto IsMark = [](const AnnotateAttr *A) {
      return A->getAnnotation() == DeferredMark;
    };
    if (Function && S &&
        llvm::any_of(D->specific_attrs<AnnotateAttr>(), IsMark))
      S->DeviceDeferredDiags[Function].emplace_back(
          D->getLocation(), S->PDiag(diag::err_fe_backend_plugin)
                                << DeferredMark);
  }
}

} // namespace ptxlower
