//===- Synthesis.h - AST nodes that no source spells ----------------------===//

#ifndef PTXLOWER_SEMA_SYNTHESIS_H
#define PTXLOWER_SEMA_SYNTHESIS_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

namespace ptxlower {

/// A __device__ function that does not throw. The caller adds it to \p Owner
/// if lookup is to find it.
inline clang::FunctionDecl *
synthesizeFunction(clang::ASTContext &AST, clang::DeclContext *Owner,
                   llvm::StringRef Name, clang::QualType Result,
                   llvm::ArrayRef<clang::QualType> Types,
                   bool IsVariadic = false) {
  using namespace clang;
  FunctionProtoType::ExtProtoInfo Info;
  Info.Variadic = IsVariadic;
  Info.ExceptionSpec.Type = EST_NoThrow;
  FunctionDecl *Function = FunctionDecl::Create(
      AST, Owner, {}, {}, &AST.Idents.get(Name),
      AST.getFunctionType(Result, Types, Info), nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Parameters;
  for (QualType Type : Types) {
    Parameters.push_back(ParmVarDecl::Create(AST, Function, {}, {}, nullptr,
                                             Type, nullptr, SC_None, nullptr));
    Parameters.back()->setScopeInfo(0, Parameters.size() - 1);
  }
  Function->setParams(Parameters);
  Function->setImplicit();
  Function->addAttr(CUDADeviceAttr::Create(AST));
  Function->addAttr(NoThrowAttr::CreateImplicit(AST));
  return Function;
}

inline clang::Expr *synthesizeInt(const clang::ASTContext &AST, int64_t Value,
                                  clang::SourceLocation Location) {
  return clang::IntegerLiteral::Create(
      AST, llvm::APInt(32, Value, /*isSigned=*/true), AST.IntTy, Location);
}

} // namespace ptxlower

#endif // PTXLOWER_SEMA_SYNTHESIS_H
