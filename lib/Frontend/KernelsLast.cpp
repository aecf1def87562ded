//===- KernelsLast.cpp - Instantiates device code after host code ---------===//

#include "Frontend/KernelsLast.h"
#include "Frontend/LibraryTemplates.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace ptxlower {
namespace {

using Pending = Sema::PendingImplicitInstantiation;

class Postponer : public SemaConsumer {
public:
  Postponer(CompilerInstance &CI, std::shared_ptr<EmissionQueue> Queue)
      : CI(CI), Queue(std::move(Queue)) {}

  void InitializeSema(Sema &S) override {
    S.addExternalSource(llvm::makeIntrusiveRefCnt<Trigger>(*this));
  }

  /// Sema has just added it to its list.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *) override {
    auto &List = CI.getSema().PendingInstantiations;
    if (IsPostponing && !List.empty() && postpone(List.back()))
      List.pop_back();
  }

private:
  /// Sema asks this just before it instantiates what has waited for the end.
  struct Trigger : ExternalSemaSource {
    explicit Trigger(Postponer &Owner) : Owner(Owner) {}
    void ReadPendingInstantiations(SmallVectorImpl<Pending> &Rest) override {
      Owner.instantiateHostCode(Rest);
    }
    Postponer &Owner;
  };

  bool postpone(Pending Each);
  void instantiateHostCode(SmallVectorImpl<Pending> &Rest);

  CompilerInstance &CI;
  std::shared_ptr<EmissionQueue> Queue;
  SmallVector<Pending> Postponed;
  bool IsPostponing = false;
};

} // namespace

/// A layer of the cache may have instantiated those of the libraries.
bool Postponer::postpone(Pending Each) {
  const ValueDecl &D = *Each.first;
  if (!isa<FunctionDecl>(D) || D.hasAttr<CUDAHostAttr>() ||
      !(D.hasAttr<CUDAGlobalAttr>() || D.hasAttr<CUDADeviceAttr>()) ||
      isLibraryInstantiation(D))
    return false;
  Postponed.push_back(Each);
  return true;
}

void Postponer::instantiateHostCode(SmallVectorImpl<Pending> &Rest) {
  Sema &S = CI.getSema();
  if (CI.getASTReader())
    CI.getASTReader()->ReadPendingInstantiations(Rest);
  llvm::append_range(Rest, std::exchange(S.PendingInstantiations, {}));
  for (Pending Each : Rest) {
    if (auto *Function = dyn_cast<FunctionDecl>(Each.first))
      Function->setInstantiationIsPending(true);
    if (!postpone(Each))
      S.PendingInstantiations.push_back(Each);
  }
  {
    llvm::TimeTraceScope Time("InstantiateHostCode");
    IsPostponing = true;
    S.PerformPendingInstantiations();
    IsPostponing = false;
  }
  Rest = Postponed;
  Queue->IsAbandoned =
      Queue->HasDeviceCode &&
      Queue->HasDeviceCode(
          llvm::to_vector_of<const NamedDecl *>(llvm::make_first_range(Rest)));
  if (Queue->IsAbandoned) {
    Rest.clear();
    S.Diags.setSuppressAllDiagnostics(true);
  }
}

std::unique_ptr<ASTConsumer>
instantiateKernelsLast(CompilerInstance &CI,
                       std::shared_ptr<EmissionQueue> Queue) {
  return std::make_unique<Postponer>(CI, std::move(Queue));
}

} // namespace ptxlower
