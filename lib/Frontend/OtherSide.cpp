//===- OtherSide.cpp - Functions that this side cannot run ----------------===//

#include "Frontend/GeneratedModule.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace ptxlower {

static bool isOtherSides(const GeneratedModule &M, const llvm::Function &F) {
  bool IsDevice = M.CI.getLangOpts().CUDAIsDevice;
  if (IsDevice && llvm::is_contained({"__cxa_allocate_exception",
                                      "__cxa_free_exception", "__cxa_throw"},
                                     F.getName()))
    return true;
  const auto *D = dyn_cast_if_present<FunctionDecl>(
      M.Generator.GetDeclForMangledName(F.getName()));
  // Clang makes these for whichever side needs them.
  if (!D || D->hasAttr<CUDAGlobalAttr>() || D->isImplicit() ||
      D->isDefaulted() || F.use_empty())
    return false;
  // A function of the C library may be declared for each side, under one name.
  if (D->isExternC() &&
      D->getASTContext().getSourceManager().isInSystemHeader(
          D->getLocation()) &&
      llvm::any_of(
          D->getDeclContext()->getRedeclContext()->lookup(D->getDeclName()),
          [&](const Decl *Other) {
            return Other->hasAttr<CUDADeviceAttr>() == IsDevice;
          }))
    return false;
  return IsDevice ? !D->hasAttr<CUDADeviceAttr>()
                  : D->hasAttr<CUDADeviceAttr>() && !D->hasAttr<CUDAHostAttr>();
}

void trapOtherSide(const GeneratedModule &M) {
  for (llvm::Function &F : M.IR) {
    if (F.isIntrinsic() || !isOtherSides(M, F))
      continue;
    F.deleteBody();
    F.setComdat(nullptr);
    F.setLinkage(llvm::GlobalValue::InternalLinkage);
    // A call of a pure function would be dropped, and its trap with it.
    F.removeFnAttr(llvm::Attribute::Memory);
    F.removeFnAttr(llvm::Attribute::WillReturn);
    llvm::IRBuilder<> Builder(llvm::BasicBlock::Create(F.getContext(), "", &F));
    Builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
    Builder.CreateUnreachable();
  }
}

void rejectOpenMP(const GeneratedModule &M) {
  if (!M.CI.getLangOpts().OpenMP)
    return;
  SourceLocation Place;
  bool IsUsed = false;
  for (const llvm::Function &Entry : M.IR)
    for (const llvm::User *Call : Entry.users())
      if (Entry.getName().starts_with("__kmpc_") &&
          isa<llvm::Instruction>(Call)) {
        IsUsed = true;
        if (const Decl *D = M.Generator.GetDeclForMangledName(
                cast<llvm::Instruction>(Call)->getFunction()->getName()))
          Place = D->getLocation();
      }
  if (IsUsed)
    M.CI.getDiagnostics().Report(Place, diag::err_fe_backend_unsupported)
        << "this function needs GCC's OpenMP runtime, which only nvcc can "
           "compile for";
}

} // namespace ptxlower
