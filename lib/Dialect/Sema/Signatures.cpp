//===- Signatures.cpp - Calls in the signatures of templates --------------===//

//   template <class F> auto launch(F f) -> decltype(f(1));
//
// Such a call is never made, so nvcc does not ask where it could run. Clang
// hides the other side's functions, and a test like std::is_invocable silently
// says no. It hides nothing from a caller that is implicit, so a template poses
// as one while its signature is substituted.

#include "Dialect/Rules.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace ptxlower {
namespace {

class Substitutions : public TemplateInstantiationCallback {
  using Context = Sema::CodeSynthesisContext;

public:
  explicit Substitutions(Sema &S) : S(S) {}

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  void atTemplateBegin(const Sema &, const Context &Step) override {
    if (FunctionDecl *Pattern = substituted(Step)) {
      bool Poses = !Pattern->isImplicit() && S.CUDA().IdentifyTarget(Pattern) !=
                                                 CUDAFunctionTarget::HostDevice;
      Posing.push_back(Poses ? Pattern : nullptr);
      if (Poses)
        Pattern->setImplicit(true);
    } else if (Step.Kind == Context::TemplateInstantiation) {
      // A substitution that succeeds turns into this, with a copy of the flag.
      auto *Made = dyn_cast<FunctionDecl>(Step.Entity);
      if (Made && Made->isImplicit() && Made->getPrimaryTemplate() &&
          !isReallyImplicit(*Made->getPrimaryTemplate()->getTemplatedDecl()))
        Made->setImplicit(false);
    }
  }

  void atTemplateEnd(const Sema &, const Context &Step) override {
    if (FunctionDecl *Pattern =
            substituted(Step) ? Posing.pop_back_val() : nullptr)
      Pattern->setImplicit(false);
  }

private:
  static FunctionDecl *substituted(const Context &Step) {
    if (Step.Kind != Context::ExplicitTemplateArgumentSubstitution &&
        Step.Kind != Context::DeducedTemplateArgumentSubstitution)
      return nullptr;
    auto *Template = dyn_cast_if_present<FunctionTemplateDecl>(Step.Entity);
    return Template ? Template->getTemplatedDecl() : nullptr;
  }

  bool isReallyImplicit(const FunctionDecl &Pattern) const {
    return Pattern.isImplicit() && !llvm::is_contained(Posing, &Pattern);
  }

  Sema &S;
  /// One for each open substitution, or null where the template is unchanged.
  SmallVector<FunctionDecl *> Posing;
};

} // namespace

void ignoreSpacesInSignatures(RuleContext &C, AtStart) {
  C.S.TemplateInstCallbacks.push_back(std::make_unique<Substitutions>(C.S));
}

} // namespace ptxlower
