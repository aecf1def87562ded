//===- LambdaTraits.cpp - nvcc's traits for extended lambdas --------------===//

#include "Dialect/Rules.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace ptxlower {

template <typename Space> static bool isMarked(const FunctionDecl &Function) {
  return llvm::any_of(Function.specific_attrs<Space>(),
                      [](const Attr *A) { return !A->isImplicit(); });
}

/// An extended lambda is marked __device__, in a function that the host has.
static bool isExtended(Sema &S, const CXXRecordDecl &Closure) {
  if (!Closure.isLambda() ||
      !isMarked<CUDADeviceAttr>(*Closure.getLambdaCallOperator()))
    return false;
  const auto *Around = dyn_cast<FunctionDecl>(Closure.getDeclContext());
  // A lambda without a space of its own has that of the function around it.
  while (Around && isLambdaCallOperator(Around) &&
         !isMarked<CUDADeviceAttr>(*Around))
    Around = dyn_cast<FunctionDecl>(Around->getParent()->getParent());
  return Around && llvm::is_contained({CUDAFunctionTarget::Host,
                                       CUDAFunctionTarget::HostDevice},
                                      S.CUDA().IdentifyTarget(Around));
}

/// Whether the result's type is written out, and names no parameter.
static bool preservesResult(const FunctionDecl &Operator) {
  struct Search : DynamicRecursiveASTVisitor {
    bool VisitDeclRefExpr(DeclRefExpr *Name) override {
      return !isa<ParmVarDecl>(Name->getDecl());
    }
  };
  FunctionTypeLoc Signature = Operator.getFunctionTypeLoc();
  if (!Signature)
    return false;
  TypeLoc Result = Signature.getReturnLoc();
  return Result.getBeginLoc().isValid() &&
         Operator.getASTContext().getSourceManager().isBeforeInTranslationUnit(
             Signature.getLocalRangeBegin(), Result.getBeginLoc()) &&
         Search().TraverseTypeLoc(Result);
}

/// The embedded headers read the enumerators of __ptxlower_closure<T>.
void answerLambdaTraits(RuleContext &C, TagDecl &Instantiated) {
  Sema &S = C.S;
  auto *Traits = dyn_cast<ClassTemplateSpecializationDecl>(&Instantiated);
  if (!Traits || Traits->getName() != "__ptxlower_closure")
    return;
  const CXXRecordDecl *Closure =
      Traits->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
  if (!Closure || !isExtended(S, *Closure))
    return;
  auto Affirm = [&](StringRef Name) {
    Traits->lookup(&S.Context.Idents.get(Name))
        .find_first<EnumConstantDecl>()
        ->setInitVal(S.Context, S.Context.MakeIntValue(1, S.Context.BoolTy));
  };
  const CXXMethodDecl &Operator = *Closure->getLambdaCallOperator();
  if (isMarked<CUDAHostAttr>(Operator))
    return Affirm("__for_both");
  Affirm("__for_device");
  if (preservesResult(Operator))
    Affirm("__with_result");
}

} // namespace ptxlower
