//===- Positions.cpp - Tells the cache which positions a program sees -----===//

// Clang has no hook for that, so the linker sends these three functions here.
// Most calls of the first only want a file's name. Those from inside the two
// others, for __builtin_LINE, __PRETTY_FUNCTION__ and their kin, can show.

#include "Cache/Outliner.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

#define WRAP(RESULT, NAME, SYMBOL, ...)                                        \
  RESULT real##NAME(__VA_ARGS__) asm("__real_" SYMBOL);                        \
  RESULT wrap##NAME(__VA_ARGS__) asm("__wrap_" SYMBOL);                        \
  RESULT wrap##NAME(__VA_ARGS__)

static thread_local bool CanShow = false;

// NOLINTBEGIN(misc-use-internal-linkage)
WRAP(PresumedLoc, Position,
     "_ZNK5clang13SourceManager14getPresumedLocENS_14SourceLocationEb",
     const SourceManager &SM, SourceLocation Place, bool UsesDirectives) {
  if (CanShow && Place.isValid())
    ptxlower::Outliner::notePosition(SM, Place);
  return realPosition(SM, Place, UsesDirectives);
}

WRAP(APValue, Value,
     "_ZNK5clang13SourceLocExpr17EvaluateInContextERKNS_10ASTContextEPKNS_"
     "4ExprE",
     const SourceLocExpr &Builtin, const ASTContext &AST, const Expr *Use) {
  llvm::SaveAndRestore Shows(CanShow, true);
  return realValue(Builtin, AST, Use);
}

WRAP(std::string, Name,
     "_ZN5clang14PredefinedExpr11ComputeNameB5cxx11ENS_"
     "19PredefinedIdentKindEPKNS_4DeclEb",
     PredefinedIdentKind Kind, const Decl *Function, bool Elaborates) {
  llvm::SaveAndRestore Shows(CanShow, true);
  return realName(Kind, Function, Elaborates);
}
// NOLINTEND(misc-use-internal-linkage)
