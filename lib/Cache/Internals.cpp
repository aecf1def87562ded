//===- Internals.cpp - State that clang has no interface to ---------------===//

#include "Cache/Internals.h"
#include "Dialect/Engine.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaOpenMP.h"

using namespace clang;

namespace ptxlower {

std::vector<std::shared_ptr<DependencyCollector>> &
dependencyCollectors(CompilerInstance &CI) {
  return CI.DependencyCollectors;
}

llvm::DenseMap<IdentifierInfo *, std::vector<MacroInfo *>> &
pushedMacros(Preprocessor &PP) {
  return PP.PragmaPushMacroInfo;
}

void pushWarningStateAt(DiagnosticsEngine &Diagnostics,
                        SourceLocation Location) {
  Diagnostics.DiagStateOnPushStack.push_back(
      Diagnostics.GetDiagStateForLoc(Location));
}

void popWarningState(DiagnosticsEngine &Diagnostics) {
  if (!Diagnostics.DiagStateOnPushStack.empty())
    Diagnostics.DiagStateOnPushStack.pop_back();
}

void resetWarningState(DiagnosticsEngine &Diagnostics) {
  auto &States = Diagnostics.DiagStatesByLoc;
  States.CurDiagState = States.FirstDiagState;
}

void resumeWarningStateAt(DiagnosticsEngine &Diagnostics,
                          SourceLocation Location) {
  auto &States = Diagnostics.DiagStatesByLoc;
  States.CurDiagState = Diagnostics.GetDiagStateForLoc(Location);
  States.Files[FileID()].StateTransitions.front().State = States.CurDiagState;
}

void undefineMacro(Preprocessor &PP, IdentifierInfo &Name) {
  PP.appendMacroDirective(&Name,
                          PP.AllocateUndefMacroDirective(
                              PP.getLocalMacroDirective(&Name)->getLocation()));
}

template <typename T> static bool isInUse(const Sema::PragmaStack<T> &Stack) {
  return Stack.hasValue() || !Stack.Stack.empty();
}

const char *findUnsavedState(Sema &S) {
  const Preprocessor &PP = S.getPreprocessor();
  if (S.VisContext)
    return "'#pragma GCC visibility' is still in effect";
  if (isInUse(S.AlignPackStack) || S.MSStructPragmaOn)
    return "a pragma on the layout of structures is still in effect";
  if (isInUse(S.FpPragmaStack) || S.getOptimizeOffPragmaLocation().isValid())
    return "a pragma on optimization is still in effect";
  if (S.PragmaClangBSSSection.Valid || S.PragmaClangDataSection.Valid ||
      S.PragmaClangRodataSection.Valid || S.PragmaClangRelroSection.Valid ||
      S.PragmaClangTextSection.Valid || hasAttributePragma(S))
    return "a pragma that adds attributes is still in effect";
  if (S.CUDA().ForceHostDeviceDepth)
    return "'#pragma clang force_cuda_host_device' is still in effect";
  if (SemaOpenMP &OpenMP = S.OpenMP();
      OpenMP.isInOpenMPDeclareTargetContext() ||
      OpenMP.isInOpenMPDeclareVariantScope() ||
      OpenMP.isInOpenMPAssumeScope() || OpenMP.hasGlobalOpenMPAssumes())
    return "a pragma of OpenMP is still in effect";
  if (S.TypeTagForDatatypeMagicValues)
    return "they declare type tags for clang's checks";
  if (PP.MaxTokensOverrideLoc.isValid() ||
      !S.ExtnameUndeclaredIdentifiers.empty() ||
      !S.WeakUndeclaredIdentifiers.empty() || !PP.AnnotationInfos.empty())
    return "a pragma applies to later uses of a name";
  for (const Decl *D : S.Context.getTranslationUnitDecl()->noload_decls())
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
        Class && Class->isLambda() && Class->getLambdaManglingNumber() &&
        !S.Context.ExtraMangleNumberingContexts.contains(
            Class->getLambdaContextDecl()))
      return "lambdas at global scope are numbered through the whole file";
  return nullptr;
}

std::string spellLanguageOptions(const LangOptions &Options,
                                 const llvm::Triple &Triple) {
  std::string Flags;
  CompilerInvocationBase::GenerateLangArgs(
      Options, [&](const Twine &Word) { (Flags += Word.str()) += '\0'; },
      Triple, InputKind(Language::CUDA));
  return Flags;
}

void joinLoadedFiles(SourceManager &SM) {
  // Later allocations have lower IDs, so the last one's start bounds them all.
  SM.LoadedSLocEntryAllocBegin = {SM.LoadedSLocEntryAllocBegin.back()};
}

} // namespace ptxlower
