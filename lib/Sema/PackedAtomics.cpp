//===- PackedAtomics.cpp - Atomics on members of packed structures --------===//

#include "Sema/Visits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/DiagnosticFrontend.h"

using namespace clang;

namespace ptxlower {

void rejectPackedAtomic(const ASTContext &AST, const Expr &Address) {
  const auto *Taken = dyn_cast<UnaryOperator>(Address.IgnoreParenImpCasts());
  if (!Taken || Taken->getOpcode() != UO_AddrOf)
    return;
  const Expr *Object = Taken->getSubExpr()->IgnoreParens();
  uint64_t OffsetInBits = 0;
  for (const auto *Member = dyn_cast<MemberExpr>(Object);
       Member && isa<FieldDecl>(Member->getMemberDecl());
       Member = dyn_cast<MemberExpr>(Member->getBase()->IgnoreParens()))
    OffsetInBits += AST.getFieldOffset(Member->getMemberDecl());
  if (OffsetInBits && OffsetInBits % AST.getTypeAlign(Object->getType()))
    AST.getDiagnostics().Report(Object->getExprLoc(),
                                diag::err_fe_backend_plugin)
        << "the address of this atomic operation is misaligned: it is a "
           "member of a packed structure";
}

} // namespace ptxlower
