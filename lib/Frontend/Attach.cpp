//===- Attach.cpp - Attaches ptxlower to a clang compile ------------------===//

#include "Frontend/Attach.h"
#include "Frontend/GeneratedModule.h"
#include "Frontend/PassErrors.h"
#include "Frontend/Prelude.h"
#include "Pipeline/Pipeline.h"
#include "Sema/Declarations.h"
#include "Sema/ExecutionSpaces.h"
#include "Sema/FaultyTemplates.h"
#include "Sema/HostWarnings.h"
#include "Sema/LambdaTraits.h"
#include "Sema/SharedVariables.h"
#include "Sema/Signatures.h"
#include "Sema/Syntax.h"
#include "Sema/Walker.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace ptxlower {
namespace {

class Consumer : public SemaConsumer {
public:
  explicit Consumer(std::optional<Target> Device) : Device(Device) {}

  void InitializeSema(Sema &Semantics) override {
    S = &Semantics;
    PrecompiledHeader = S->PP.getPreprocessorOpts().ImplicitPCHInclude;
    if (PrecompiledHeader.empty())
      declareBuiltins(*S);
    declareNewBuiltinsOnDemand(*S);
    startInheritingExecutionSpaces(*S);
    ignoreSpacesInSignatures(*S);
    if (Device)
      Faulty.emplace(*S, isRuntimeDialect(S->PP));
    else
      Warnings.emplace(*S);
    // The token is the caller's own result, which is not constant.
    S->PP.setTokenWatcher(
        [this](const Token &Seen) { see(const_cast<Token &>(Seen)); });
  }

  void ForgetSema() override {
    Faulty.reset();
    Warnings.reset();
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      prepare(*D);
    return true;
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    prepare(*D);
  }
  void HandleTagDeclDefinition(TagDecl *D) override {
    if (S)
      answerLambdaTraits(*S, *D);
  }
  /// A precompiled header's declarations were prepared when it was made.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &AST) override {
    // Clang takes the exit status from its own client, and may never free Sema.
    if (Faulty)
      Faulty->settle();
    ForgetSema();
    // Such a header holds clang's own builtins, which would win silently.
    if (!PrecompiledHeader.empty() && S && !hasBuiltinDeclarations(*S))
      AST.getDiagnostics().Report(diag::err_fe_backend_plugin)
          << "precompiled header '" + PrecompiledHeader +
                 "' was not made with this version of ptxlower; rebuild it "
                 "with the plugin";
    // Such a source has clang's CUDA wrapper, and none of the corrections to
    // it.
    auto Declares = [&](StringRef Name) {
      return !AST.getTranslationUnitDecl()
                  ->lookup(&AST.Idents.get(Name))
                  .empty();
    };
    if (PrecompiledHeader.empty() && Declares("__cuda_builtin_threadIdx_t") &&
        Declares("__nv_fast_sinf") && !Declares("__ptxlower_sqrtf"))
      AST.getDiagnostics().Report(diag::err_fe_backend_plugin)
          << "this source was preprocessed without ptxlower; add the plugin to "
             "the -E command too";
  }

private:
  /// Gets every token that the parser is about to get. What a rewriter reads
  /// ahead comes by again.
  void see(Token &Seen) {
    if (IsReadingAhead)
      return;
    if (Faulty)
      Faulty->settle();
    if (Recent.Last.isOneOf(tok::l_brace, tok::colon))
      restoreExecutionSpace(*S);
    // A parser that may go back has already saved the token.
    if (!S->PP.isBacktrackEnabled()) {
      llvm::SaveAndRestore Reading(IsReadingAhead, true);
      for (Rewriter *Rewrite : Rewriters)
        Rewrite(*S, Seen, Recent);
    }
    if (Recent.Last.is(tok::coloncolon) && Seen.is(tok::identifier))
      declareQualifiedBuiltin(*S, *Seen.getIdentifierInfo());
    Recent = {Seen, Recent.Last};
    if (Seen.is(tok::eof) && !S->PP.getCurrentFileLexer())
      stopInheritingExecutionSpaces(*S);
  }

  void prepare(Decl &D) {
    if (Faulty) {
      Faulty->settle();
      Faulty->check(D);
    }
    if (S)
      prepareDeclaration(*S, Device, D);
  }

  std::optional<Target> Device;
  std::string PrecompiledHeader;
  Sema *S = nullptr;
  std::optional<FaultyTemplates> Faulty;
  std::optional<HostWarnings> Warnings;
  RecentTokens Recent;
  bool IsReadingAhead = false;
};

/// Reaches a protected member, for want of a setter.
struct AtomicWidth : TargetInfo {
  static void set(TargetInfo &Info, unsigned char Bits) {
    Info.*&AtomicWidth::MaxAtomicInlineWidth = Bits;
  }
};

} // namespace

void registerAttributes() {
  registerSharedAttribute();
  registerExecutionSpaceAttribute();
}

bool compilesCUDA(const CompilerInstance &CI) {
  return compilesCUDA(CI.getLangOpts(),
                      llvm::Triple(CI.getTargetOpts().Triple));
}

/// Clang 22 stops at PTX 8.8, which is too old for some of its own targets.
static Target selectTarget(CompilerInstance &CI) {
  TargetOptions &Options = CI.getTargetOpts();
  Target T =
      Target::parse(Options.CPU, llvm::join(Options.FeaturesAsWritten, ","))
          .value_or(Target());
  if (T.PTX < T.leastPTX()) {
    T.PTX = T.leastPTX();
    std::string Feature = "ptx" + std::to_string(T.PTX);
    Options.Features.push_back("+" + Feature);
    Options.FeatureMap[Feature] = true;
  }
  return T;
}

void selectFamilyTarget(CompilerInstance &CI) {
  TargetOptions &Options = CI.getTargetOpts();
  Options.CPU += 'f';
  Options.Features.push_back("+" + Options.CPU);
  Options.FeatureMap[Options.CPU] = true;
}

void setBackendDefaults() {
  static constexpr std::pair<StringRef, StringRef> Defaults[] = {
      // libdevice asks whether square roots are to be rounded correctly.
      {"nvvm-reflect-add", "__CUDA_PREC_SQRT=1"},
      // Strength reduction costs registers; step-pointers does what is of use.
      {"disable-lsr", "true"},
      // LLVM fears that lanes diverge; CodeGen/Device/Unswitching.h tells where
      // not.
      {"enable-nontrivial-unswitch", "true"},
      // Merged, loads from two state spaces become a generic one.
      {"simplifycfg-sink-common", "false"},
      // Otherwise the inliner gives up before it reads a function's threshold.
      {"inline-cost-full", "true"},
      // These never change PTX, but each asks for analyses of its own.
      {"disable-constant-hoisting", "true"},
      {"disable-early-taildup", "true"},
      {"disable-mergeicmps", "true"},
      {"disable-partial-libcall-inlining", "true"},
      {"disable-replace-with-vec-lib", "true"},
      {"disable-ssc", "true"}};
  for (auto [Name, Value] : Defaults)
    if (llvm::cl::Option *Option =
            llvm::cl::getRegisteredOptions().lookup(Name);
        Option && !Option->getNumOccurrences())
      Option->addOccurrence(0, Name, Value);
}

void findLibdevice(CompilerInstance &CI, PassOptions &Options) {
  CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  auto File = llvm::find_if(CodeGen.LinkBitcodeFiles, [](const auto &File) {
    return llvm::sys::path::filename(File.Filename).starts_with("libdevice.");
  });
  if (File == CodeGen.LinkBitcodeFiles.end())
    return;
  Options.Libdevice = [Path = File->Filename,
                       Buffer =
                           std::shared_ptr<llvm::MemoryBuffer>()]() mutable {
    if (auto Contents = llvm::MemoryBuffer::getFile(
            Path, /*IsText=*/false, /*RequiresNullTerminator=*/false))
      Buffer = std::move(*Contents);
    return Buffer ? Buffer->getMemBufferRef() : llvm::MemoryBufferRef();
  };
  CodeGen.LinkBitcodeFiles.erase(File);
}

Target attachPasses(CompilerInstance &CI, PassOptions Options) {
  Target GPU = selectTarget(CI);
  Options.ForcedTarget = GPU;
  Options.OnError = reportThroughClang(CI);
  CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
      [Options](llvm::PassBuilder &PB) { registerPasses(PB, Options); });
  return GPU;
}

static void ignore(CompilerInstance &CI, diag::kind Warning) {
  CI.getDiagnostics().setSeverity(Warning, diag::Severity::Ignored, {});
}

static void configureDevice(CompilerInstance &CI, PassOptions &Options) {
  CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  // Errors after inlining need source positions, with or without -g.
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo &&
      !CodeGen.DisableLLVMPasses) {
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
    CodeGen.DebugColumnInfo = true;
    CodeGen.DebugPrefixMap.clear();
    Options.DropLocations = true;
  }

  Options.DropCookies |=
      llvm::is_contained({frontend::EmitBC, frontend::EmitLLVM},
                         CI.getFrontendOpts().ProgramAction);

  if (std::optional<bool> Flush = Options.Math.FlushDenormals)
    CodeGen.FP32DenormalMode = *Flush ? llvm::DenormalMode::getPreserveSign()
                                      : llvm::DenormalMode::getIEEE();
  if (std::optional<bool> Fuse = Options.Math.FuseMultiplyAdd)
    CI.getLangOpts().setDefaultFPContractMode(*Fuse ? LangOptions::FPM_Fast
                                                    : LangOptions::FPM_Off);
  // In this mode the backend fuses whatever the flags of the IR say.
  Options.Math.FuseMultiplyAdd =
      CI.getLangOpts().getDefaultFPContractMode() == LangOptions::FPM_Fast;

  // In CUDA, lanes may pass a shuffle a value that only one of them has set.
  // With noundef, LLVM concludes that all lanes took the branch that sets it.
  CodeGen.EnableNoundefAttrs = false;

  // CUDA programs read one type's memory as another's, and nvcc lets them.
  CodeGen.RelaxedAliasing = true;

  // nvcc does not drop a null check after an access, a loop that may not end,
  // or the code around a branch on a variable that was never set.
  CodeGen.NullPointerIsValid = true;
  if (CodeGen.getFiniteLoops() == CodeGenOptions::FiniteLoopsKind::Language)
    CodeGen.setFiniteLoops(CodeGenOptions::FiniteLoopsKind::Never);
  if (LangOptions &Language = CI.getLangOpts();
      Language.getTrivialAutoVarInit() ==
      LangOptions::TrivialAutoVarInitKind::Uninitialized) {
    Language.setTrivialAutoVarInit(LangOptions::TrivialAutoVarInitKind::Zero);
    Language.TrivialAutoVarInitMaxSize = sizeof(uint64_t);
  }
  Options.IsFromSource = true;
  Options.IsClosed =
      !CI.getLangOpts().GPURelocatableDeviceCode && !Options.DropCookies;

  // A GPU has no vector unit to feed, and this takes quadratic time.
  const llvm::cl::Option *SLP =
      llvm::cl::getRegisteredOptions().lookup("vectorize-slp");
  CodeGen.VectorizeSLP &= SLP && SLP->getNumOccurrences();

  // Otherwise 16-byte atomics draw a warning, or become library calls.
  AtomicWidth::set(CI.getTarget(), 128);
}

std::unique_ptr<ASTConsumer> attach(CompilerInstance &CI, PassOptions Options) {
  preparePreprocessor(CI.getPreprocessor());
  // nvcc says nothing about a loop that it cannot unroll, or about parentheses.
  ignore(CI, diag::warn_fe_backend_optimization_failure);
  ignore(CI, diag::warn_pragma_unroll_cuda_value_in_parens);
  // -save-temps optimizes in a second process, where a plugin has no say.
  if (!CI.getCodeGenOpts().SaveTempsFilePrefix.empty())
    CI.getCodeGenOpts().DisableLLVMPasses = false;
  // With nvcc, a function that forgets its return value still runs.
  CI.getCodeGenOpts().StrictReturn = false;
  Options.MarksConversions = CI.getCodeGenOpts().StrictFloatCastOverflow;
  CI.getCodeGenOpts().StrictFloatCastOverflow = false;
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(completeModule(CI, Options));
  std::optional<Target> Device;
  if (CI.getLangOpts().CUDAIsDevice) {
    configureDevice(CI, Options);
    Device = attachPasses(CI, std::move(Options));
  } else {
    Options.NeedsClangLinker = CI.getLangOpts().GPURelocatableDeviceCode &&
                               !CI.getCodeGenOpts().OffloadObjects.empty();
    CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [Options](llvm::PassBuilder &PB) { registerHostPasses(PB, Options); });
  }
  Consumers.push_back(std::make_unique<Consumer>(Device));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace ptxlower
