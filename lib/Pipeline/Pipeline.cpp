//===- Pipeline.cpp - Adds ptxlower's passes to LLVM's pipeline -----------===//

#include "Pipeline/Pipeline.h"
#include "Basic/Assert.h"
#include "CodeGen/Device/AvoidPoison.h"
#include "CodeGen/Device/Unswitching.h"
#include "CodeGen/Passes.h"
#include "Options/Settings.h"
#include "Transforms/VectorizedArms.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/Inliner.h"
#include "llvm/Transforms/Scalar/MergedLoadStoreMotion.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"

using namespace llvm;

namespace ptxlower {
namespace {

enum Stage : uint8_t {
  /// On the IR as the frontend made it.
  Start = 1,
  /// After the first clean-up, before any inlining.
  Simplified = 2,
  /// On each function, when its calls have been inlined.
  AfterInlining = 4,
  BeforeFullUnrolling = 8,
  BeforeVectorizer = 16,
  /// On the IR that the backend gets.
  End = 32,
  /// On the host's IR, as the frontend made it.
  Host = 64
};

using SharedOptions = std::shared_ptr<const PassOptions>;

/// Makes a pass of one line of the registry.
template <auto Body, const StringLiteral &Name, bool IsRequired,
          bool IsForHost = false>
struct Pass {
  SharedOptions Options;

  static StringRef name() { return Name; }
  static bool isRequired() { return IsRequired; }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Name;
  }

  template <typename Unit>
  PreservedAnalyses apply(Unit &U, const Module &M,
                          const PassContext &Context) {
    if (M.getTargetTriple().isNVPTX() == IsForHost)
      return PreservedAnalyses::all();
    if constexpr (IsRequired)
      Body(U, Context);
    else if (!Body(U, Context))
      return PreservedAnalyses::all();
    if constexpr (std::is_same_v<Unit, Module>)
      PTXLOWER_ASSERT(!verifyModule(U, &errs()));
    else if constexpr (std::is_same_v<Unit, Function>)
      PTXLOWER_ASSERT(!verifyFunction(U, &errs()));
    else
      return getLoopPassPreservedAnalyses();
    return PreservedAnalyses::none();
  }
};

template <typename Unit, typename Base> struct Runner;
template <typename Base> struct Runner<Module, Base> : Base {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return this->apply(M, M, PassContext(*this->Options));
  }
};
template <typename Base> struct Runner<Function, Base> : Base {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    return this->apply(F, *F.getParent(),
                       PassContext(*this->Options, &Analyses));
  }
};
template <typename Base> struct Runner<Loop, Base> : Base {
  PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                        LoopStandardAnalysisResults &Analyses, LPMUpdater &) {
    return this->apply(L, *L.getHeader()->getModule(),
                       PassContext(*this->Options, nullptr, &Analyses));
  }
};

/// Collects passes of any unit. Each run of function passes shares an adaptor.
struct Sequence {
  template <typename Base> void add(Runner<Module, Base> P) {
    flush();
    Modules.addPass(std::move(P));
  }
  template <typename Base> void add(Runner<Function, Base> P) {
    flushLoops();
    Functions.addPass(std::move(P));
  }
  template <typename Base> void add(Runner<Loop, Base> P) {
    Loops.addPass(std::move(P));
  }

  void moveInto(ModulePassManager &MPM) {
    flush();
    MPM.addPass(std::move(Modules));
  }
  void moveInto(FunctionPassManager &FPM) {
    PTXLOWER_ASSERT(Modules.isEmpty());
    flushLoops();
    FPM.addPass(std::move(Functions));
  }
  void moveInto(CGSCCPassManager &CGPM) {
    FunctionPassManager FPM;
    moveInto(FPM);
    CGPM.addPass(createCGSCCToFunctionPassAdaptor(std::move(FPM)));
  }
  void moveInto(LoopPassManager &LPM) {
    PTXLOWER_ASSERT(Modules.isEmpty() && Functions.isEmpty());
    LPM.addPass(std::move(Loops));
  }

private:
  void flushLoops() {
    if (!Loops.isEmpty())
      Functions.addPass(createFunctionToLoopPassAdaptor(
          std::exchange(Loops, LoopPassManager())));
  }
  void flush() {
    flushLoops();
    if (!Functions.isEmpty())
      Modules.addPass(createModuleToFunctionPassAdaptor(
          std::exchange(Functions, FunctionPassManager())));
  }

  ModulePassManager Modules;
  FunctionPassManager Functions;
  LoopPassManager Loops;
};

struct FrontendPass : PassInfoMixin<FrontendPass> {
  std::function<void(Module &)> Action;

  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    Action(M);
    return PreservedAnalyses::none();
  }
};

struct KernelHook : PassInfoMixin<KernelHook> {
  std::function<bool(Function &)> Action;

  static bool isRequired() { return true; }
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) const {
    return F.hasKernelCallingConv() && Action(F) ? PreservedAnalyses::none()
                                                 : PreservedAnalyses::all();
  }
};

struct Entry {
  StringRef Name;
  unsigned Stages;
  unsigned LeastLevel;
  bool IsRequired;
  void (*Add)(Sequence &, const SharedOptions &);
};

#define LOWERING(NAME, FUNCTION, UNIT, STAGE)                                  \
  constexpr StringLiteral FUNCTION##Name = "ptxlower-" NAME;
#define TUNING(NAME, FUNCTION, UNIT, STAGES, LEVEL)                            \
  LOWERING(NAME, FUNCTION, UNIT, STAGES)
#include "Basic/PassRegistry.def"

} // namespace

template <typename P>
static void addTo(Sequence &S, const SharedOptions &Options) {
  S.add(P{{Options}});
}

static constexpr Entry Registry[] = {
#define LOWERING(NAME, FUNCTION, UNIT, STAGE)                                  \
  {FUNCTION##Name, STAGE, 0, true,                                             \
   addTo<                                                                      \
       Runner<UNIT, Pass<FUNCTION, FUNCTION##Name, true, (STAGE) == Host>>>},
#define TUNING(NAME, FUNCTION, UNIT, STAGES, LEVEL)                            \
  {FUNCTION##Name, STAGES, LEVEL, false,                                       \
   addTo<Runner<UNIT, Pass<FUNCTION, FUNCTION##Name, false>>>},
#include "Basic/PassRegistry.def"
};

template <typename Manager, typename Predicate>
static void addPasses(Manager &Into, const SharedOptions &Options,
                      Predicate IsWanted) {
  Sequence S;
  for (const Entry &E : Registry)
    if (IsWanted(E) && !is_contained(Options->Disabled, E.Name))
      E.Add(S, Options);
  S.moveInto(Into);
}

/// Keeps LLVM's passes from code that they would harm, where the pipeline has
/// no place for a pass of ours.
static void restrainPasses(PassInstrumentationCallbacks &Callbacks) {
  // That pass alone moves stores past the fences of a vectorized branch.
  Callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef Pass, const Any &Unit) {
        return Pass != MergedLoadStoreMotionPass::name() ||
               !hasFencedArms(*any_cast<const Function *>(Unit));
      });
  Callbacks.registerBeforeNonSkippedPassCallback(
      [](StringRef Pass, const Any &Unit) {
        const auto *F = any_cast<const Function *>(&Unit);
        if (F && (*F)->getParent()->getTargetTriple().isNVPTX())
          decideBranches(const_cast<Function &>(**F));
        else if (Pass == SimpleLoopUnswitchPass::name())
          hideDivergentConditions(
              const_cast<Loop &>(*any_cast<const Loop *>(Unit)));
      });
}

static bool isNamedBy(const Entry &E, StringRef Name) {
  bool IsEarly = E.IsRequired && E.Stages == Start;
  bool IsLate = E.LeastLevel == 0 && E.Stages == End;
  return Name == E.Name || (Name == "ptxlower" && (IsEarly || IsLate)) ||
         (Name == "ptxlower-early" && IsEarly) ||
         (Name == "ptxlower-late" && IsLate);
}

static bool parsePass(StringRef Text, ModulePassManager &MPM,
                      SharedOptions Options) {
  auto [Name, Arguments] = Text.split('<');
  auto IsWanted = [Name = Name](const Entry &E) { return isNamedBy(E, Name); };
  if (none_of(Registry, IsWanted))
    return false;
  if (Arguments.consume_back(">")) {
    auto Words = split(Arguments, ';');
    Expected<Settings> Parsed = Settings::parse(
        std::vector<std::string>(Words.begin(), Words.end()), Front::Plugin);
    if (!Parsed)
      reportFatalUsageError(Parsed.takeError());
    Options = std::make_shared<PassOptions>(Parsed->Frontend.Passes);
  }
  addPasses(MPM, Options, IsWanted);
  return true;
}

void runAtStart(PassBuilder &PB, std::function<void(Module &)> Action) {
  PB.registerPipelineStartEPCallback(
      [Action = std::move(Action)](ModulePassManager &MPM, OptimizationLevel) {
        MPM.addPass(FrontendPass{{}, Action});
      });
}

static void runAfterInlining(PassBuilder &PB,
                             std::function<bool(Function &)> Action) {
  PB.registerCGSCCOptimizerLateEPCallback(
      [Action = std::move(Action)](CGSCCPassManager &CGPM, OptimizationLevel) {
        CGPM.addPass(createCGSCCToFunctionPassAdaptor(KernelHook{{}, Action}));
      });
}

/// Skips all passes up to that point, but for those that hold it.
static void resumeAfterInlining(PassBuilder &PB) {
  auto HasResumed = std::make_shared<bool>();
  PB.getPassInstrumentationCallbacks()->registerShouldRunOptionalPassCallback(
      [HasResumed](StringRef Pass, const Any &) {
        return *HasResumed || Pass == ModuleInlinerWrapperPass::name() ||
               Pass == DevirtSCCRepeatedPass::name();
      });
  runAfterInlining(PB, [HasResumed](Function &) {
    *HasResumed = true;
    return false;
  });
}

void registerHostPasses(PassBuilder &PB, const PassOptions &Options) {
  PB.registerPipelineStartEPCallback(
      [Options](ModulePassManager &MPM, OptimizationLevel) {
        addPasses(MPM, std::make_shared<const PassOptions>(Options),
                  [](const Entry &E) { return E.Stages == Host; });
      });
}

void registerPasses(PassBuilder &PB, const PassOptions &Given) {
  auto Options = std::make_shared<const PassOptions>(Given);
  auto At = [Options](Stage S) {
    return [Options, S](auto &Manager, OptimizationLevel Level, auto...) {
      addPasses(Manager, Options, [&](const Entry &E) {
        return (E.Stages & S) && Level.getSpeedupLevel() >= E.LeastLevel;
      });
    };
  };
  if (Given.IsInlined) {
    resumeAfterInlining(PB);
  } else {
    PB.registerPipelineStartEPCallback(At(Start));
    // The target's own run of this came before libdevice was linked.
    if (Given.Libdevice)
      PB.registerPipelineStartEPCallback(
          [&PB](ModulePassManager &MPM, OptimizationLevel) {
            cantFail(PB.parsePassPipeline(MPM, "nvvm-reflect"));
          });
    if (Given.OnLowered)
      runAtStart(PB, Given.OnLowered);
    PB.registerPipelineEarlySimplificationEPCallback(At(Simplified));
    if (Given.OnInlined)
      runAfterInlining(PB, [Options](Function &Kernel) {
        return Options->OnInlined(Kernel, *Options);
      });
  }
  PB.registerCGSCCOptimizerLateEPCallback(At(AfterInlining));
  PB.registerLateLoopOptimizationsEPCallback(At(BeforeFullUnrolling));
  PB.registerVectorizerStartEPCallback(At(BeforeVectorizer));
  PB.registerOptimizerLastEPCallback(At(End));
  if (Given.OnOptimized)
    PB.registerOptimizerLastEPCallback(
        [Options](ModulePassManager &MPM, auto...) {
          MPM.addPass(FrontendPass{{}, Options->OnOptimized});
        });
  PB.registerPipelineParsingCallback(
      [Options](StringRef Text, ModulePassManager &MPM,
                ArrayRef<PassBuilder::PipelineElement>) {
        return parsePass(Text, MPM, Options);
      });

  if (PassInstrumentationCallbacks *Callbacks =
          PB.getPassInstrumentationCallbacks()) {
    restrainPasses(*Callbacks);
    Callbacks->registerClassToPassNameCallback([Callbacks] {
      for (const Entry &E : Registry)
        Callbacks->addClassToPassName(E.Name, E.Name);
    });
  }
}

} // namespace ptxlower
