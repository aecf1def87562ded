//===- Pruning.cpp - Makes a layer cheap to use ---------------------------===//

#include "Cache/Pruning.h"
#include "Frontend/LibraryTemplates.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace ptxlower {

/// Takes the elements that fail \p Keeps out of \p List, and returns them.
template <typename Container, typename Predicate>
static Container setAside(Container &List, Predicate Keeps) {
  Container Result;
  for (const auto &Element : std::exchange(List, {}))
    (Keeps(Element) ? List : Result).push_back(Element);
  return Result;
}

static void instantiateLibraryTemplates(Sema &S) {
  // This layer's list of virtual tables replaces those below it.
  S.LoadExternalVTableUses();
  auto OtherTables = setAside(S.VTableUses, [](const Sema::VTableUse &Use) {
    return belongsToLibrary(*Use.first);
  });
  auto Others = setAside(S.PendingInstantiations, [](const auto &Pending) {
    return isLibraryInstantiation(*Pending.first);
  });

  // With this set, a template that has no definition yet stays pending.
  auto &Language = const_cast<LangOptions &>(S.getLangOpts());
  Language.PCHInstantiateTemplates = true;
  // Clang has closed this scope, but declares a builtin in it on first use.
  llvm::SaveAndRestore Reopened(S.TUScope, S.getCurScope());
  S.DefineUsedVTables();
  S.PerformPendingInstantiations();
  llvm::append_range(S.VTableUses, OtherTables);
  llvm::append_range(S.PendingInstantiations, Others);
}

void prune(Sema &S) {
  instantiateLibraryTemplates(S);
  auto IsSystem = [&](const Decl *D) {
    return D->getLocation().isInvalid() ||
           S.getSourceManager().isInSystemHeader(D->getLocation());
  };
  // The check starts from emitted functions, and finds the others by itself.
  S.DeclsToCheckForDeferredDiags.remove_if([&](Decl *D) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    return Function && IsSystem(D) && !D->hasAttr<CUDAGlobalAttr>() &&
           S.getEmissionStatus(Function, /*Final=*/true) !=
               Sema::FunctionEmissionStatus::Emitted;
  });
  auto &Unused = S.UnusedFileScopedDecls;
  Unused.erase(std::remove_if(Unused.begin(nullptr, /*LocalOnly=*/true),
                              Unused.end(), IsSystem),
               Unused.end());
  S.UnusedPrivateFields.remove_if(IsSystem);
}

} // namespace ptxlower
