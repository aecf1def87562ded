//===- Pruning.h - Makes a precompiled header cheap to use ----------------===//

#ifndef PTXLOWER_DRIVER_PRUNING_H
#define PTXLOWER_DRIVER_PRUNING_H

#include "clang/Sema/SemaConsumer.h"
#include <memory>

namespace ptxlower {

/// Runs just before the header is written. It instantiates the templates that
/// system headers use, and drops from Sema's to-do lists whatever cannot lead
/// to a diagnostic; each compile would otherwise load thousands of functions.
std::unique_ptr<clang::ASTConsumer> createPruner();

/// Clang does not store the errors that wait to see whether a __host__
/// __device__ function is emitted. The pruner marks those functions, and this
/// gives each a stand-in error, which sends the compile down the uncached path.
class DeferredDiagnosticRestorer : public clang::SemaConsumer {
public:
  void InitializeSema(clang::Sema &Semantics) override;
  void HandleInterestingDecl(clang::DeclGroupRef Group) override;

private:
  clang::Sema *S = nullptr;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_PRUNING_H
