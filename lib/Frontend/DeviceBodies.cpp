//===- DeviceBodies.cpp - The host's compile skips device code ------------===//

#include "Frontend/DeviceBodies.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

BodySkipper::BodySkipper(Sema &S) : S(S) {
  S.Diags.setSeverity(diag::warn_unused_private_field, diag::Severity::Ignored,
                      {});
}

/// Sema itself keeps the body of a constexpr function, and of one whose return
/// type is deduced.
bool BodySkipper::skips(Decl &D, const Token &Next) {
  FunctionDecl *Function = D.getAsFunction();
  // A specialization may get its own space only inside the body.
  if (!Function || Next.isNot(tok::l_brace) ||
      Function->hasAttr<CUDAHostAttr>() || Function->hasAttr<SwiftAttrAttr>() ||
      !(Function->hasAttr<CUDAGlobalAttr>() ||
        Function->hasAttr<CUDADeviceAttr>()))
    return false;
  // The host has virtual tables, and asks which constructors do nothing.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && (Method->isVirtual() ||
                 isa<CXXConstructorDecl, CXXDestructorDecl>(Method)))
    return false;
  Skipped.emplace_back(Function, Next.getLocation());
  Depth = 1;
  return true;
}

void BodySkipper::see(const Token &Seen) {
  if (!Depth)
    return;
  Depth += Seen.is(tok::l_brace);
  if (Seen.is(tok::r_brace) && !--Depth)
    Skipped.back().second.setEnd(Seen.getLocation());
}

static bool mayServeDevice(const DeclaratorDecl *D) {
  return D->hasAttr<CUDADeviceAttr>() || D->hasAttr<CUDAGlobalAttr>() ||
         D->hasAttr<CUDAConstantAttr>() || D->hasAttr<CUDASharedAttr>() ||
         D->getType().isConstant(D->getASTContext());
}

void BodySkipper::complete(DeclGroupRef Group) {
  Depth = 0;
  // CodeGen writes a kernel's launcher in the place of its body.
  for (Decl *D : Group)
    if (auto *Kernel = dyn_cast<FunctionDecl>(D);
        Kernel && Kernel->hasAttr<CUDAGlobalAttr>() &&
        Kernel->isTemplateInstantiation())
      Skipped.emplace_back(Kernel, Kernel->getEndLoc());
  for (auto [Function, Braces] : std::exchange(Skipped, {}))
    if (Function->hasSkippedBody())
      Function->setBody(CompoundStmt::Create(
          S.Context, {}, {}, Braces.getBegin(), Braces.getEnd()));

  // Their uses may have been skipped.
  auto &Unused = S.UnusedFileScopedDecls;
  auto First = [&] { return Unused.begin(nullptr, /*LocalOnly=*/true); };
  CheckedForUse = std::min<size_t>(CheckedForUse, Unused.end() - First());
  Unused.erase(
      std::remove_if(First() + CheckedForUse, Unused.end(), mayServeDevice),
      Unused.end());
  CheckedForUse = Unused.end() - First();
}

} // namespace ptxlower
