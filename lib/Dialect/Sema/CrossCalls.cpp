//===- CrossCalls.cpp - Calls from both sides to one ----------------------===//

// nvcc only warns where a function for both sides calls one of the other side,
// and takes it that the call never runs. Clang's error waits until the caller
// is known to be emitted, and is then exchanged for a warning. The callee
// becomes a trap; see Frontend/OtherSide.cpp.

#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace ptxlower {

/// On the host, nvcc is that lenient only with what is not written for both.
static bool mayCallOtherSide(Sema &S, const FunctionDecl &Caller) {
  if (S.CUDA().IdentifyTarget(&Caller) != ExecutionSpace::HostDevice)
    return false;
  if (Caller.isConstexpr() || !hasWrittenSpace(Caller))
    return true;
  return writtenSpace(S, Caller) == ExecutionSpace::HostDevice &&
         (S.getLangOpts().CUDAIsDevice || Caller.isTemplateInstantiation());
}

static void soften(RuleContext &C, const FunctionDecl &Caller,
                   std::vector<PartialDiagnosticAt> &Messages) {
  bool WasSoftened = false;
  llvm::erase_if(Messages, [&](PartialDiagnosticAt &Each) {
    PartialDiagnostic &Message = Each.second;
    if (Message.getDiagID() == diag::note_previous_decl)
      return WasSoftened;
    WasSoftened = Message.getDiagID() == diag::err_cuda_device_exceptions &&
                  Caller.isConstexpr();
    if (WasSoftened)
      return true;
    // The second argument of this message tells a variable from a function.
    WasSoftened = Message.getDiagID() == diag::err_ref_bad_target &&
                  !Message.getStorage()->DiagArgumentsVal[1];
    if (!WasSoftened)
      return false;
    SmallString<128> Text;
    Message.EmitToString(C.S.Diags, Text);
    Message = C.S.PDiag(diag::warn_fe_backend_plugin)
              << (Text + "; the program stops if this call runs").str();
    // Nobody asked for the other side's copy of such a function.
    return !hasWrittenSpace(Caller) && !isLambdaCallOperator(&Caller);
  });
}

static void softenAll(RuleContext &C) {
  for (auto &[Caller, Messages] : C.S.DeviceDeferredDiags)
    if (Caller && mayCallOtherSide(C.S, *Caller) &&
        (!(C.Language.Refuses & Dialect::CrossSpaceCall) ||
         !hasWrittenSpace(*Caller) ||
         C.S.SourceMgr.isInSystemHeader(Caller->getLocation())))
      soften(C, *Caller, Messages);
}

namespace {

/// Clang would repeat each warning for each function that leads to the call,
/// and in an order that depends on the header cache.
struct WarningCollector : DiagnosticFilter {
  using DiagnosticFilter::DiagnosticFilter;
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Message) override {
    if (Level != DiagnosticsEngine::Note)
      IsHeld = Level == DiagnosticsEngine::Warning &&
               Message.getID() == diag::warn_fe_backend_plugin;
    if (!IsHeld)
      DiagnosticFilter::HandleDiagnostic(Level, Message);
    else if (Level != DiagnosticsEngine::Note)
      Held.try_emplace(Message.getLocation(), Level, Message);
  }
  llvm::MapVector<SourceLocation, StoredDiagnostic> Held;
  bool IsHeld = false;
};

/// Sema asks this just before it gives the messages that have waited.
struct LastCall : ExternalSemaSource {
  explicit LastCall(RuleContext &C) : C(C) {}
  void
  ReadDeclsToCheckForDeferredDiags(llvm::SmallSetVector<Decl *, 4> &) override {
    softenAll(C);
    C.CrossCallFilter = std::make_unique<WarningCollector>(C.S.Diags);
  }
  RuleContext &C;
};

/// An explicit instantiation is known to be emitted, so nothing in it would
/// wait.
struct Instantiations : TemplateInstantiationCallback {
  explicit Instantiations(RuleContext &C) : C(C) {}
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &Step) override {
    auto *Function =
        Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation
            ? dyn_cast<FunctionDecl>(Step.Entity)
            : nullptr;
    if (!Function ||
        Function->getTemplateSpecializationKind() !=
            TSK_ExplicitInstantiationDefinition ||
        !mayCallOtherSide(C.S, *Function))
      return;
    C.PosingAsImplicit.insert(Function);
    Function->setTemplateSpecializationKind(TSK_ImplicitInstantiation);
  }
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &Step) override {
    if (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
      allowCrossCalls(C, static_cast<const Decl &>(*Step.Entity));
  }
  RuleContext &C;
};

} // namespace

void allowCrossCalls(RuleContext &C, AtStart) {
  C.S.addExternalSource(llvm::makeIntrusiveRefCnt<LastCall>(C));
  C.S.TemplateInstCallbacks.push_back(std::make_unique<Instantiations>(C));
}

void allowCrossCalls(RuleContext &C, AtEnd) {
  // A precompiled header has no last call.
  if (!C.CrossCallFilter)
    return softenAll(C);
  auto Held =
      static_cast<WarningCollector &>(*C.CrossCallFilter).Held.takeVector();
  C.CrossCallFilter.reset();
  llvm::sort(Held, [&](const auto &A, const auto &B) {
    return C.S.SourceMgr.isBeforeInTranslationUnit(A.first, B.first);
  });
  for (const auto &[Place, Warning] : Held)
    if (!C.S.SourceMgr.isInSystemHeader(Place))
      C.S.Diags.Report(Warning);
}

void allowCrossCalls(RuleContext &C, const Decl &D) {
  if (C.PosingAsImplicit.erase(&D))
    const_cast<FunctionDecl &>(cast<FunctionDecl>(D))
        .setTemplateSpecializationKind(TSK_ExplicitInstantiationDefinition);
}

/// Nor would anything wait in a function that is not inline, once Sema knows
/// that it is being defined.
void allowCrossCalls(RuleContext &C, Token &) {
  if (!C.Last.isOneOf(tok::l_brace, tok::colon))
    return;
  auto *Function = dyn_cast_if_present<FunctionDecl>(C.S.CurContext);
  if (Function && Function->willHaveBody() && !Function->isInlined() &&
      !Function->isTemplated() && mayCallOtherSide(C.S, *Function))
    Function->setWillHaveBody(false);
}

} // namespace ptxlower
