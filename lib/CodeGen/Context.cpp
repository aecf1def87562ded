//===- Context.cpp - The target and error reporting of a pass -------------===//

#include "CodeGen/Context.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {

Target PassContext::target(const Function &F) const {
  if (Options.ForcedTarget)
    return *Options.ForcedTarget;
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  StringRef Name = F.getFnAttribute("target-cpu").getValueAsString();
  // The oldest target that every release has.
  return Target::parse(Name.empty() ? "sm_75" : Name, Features)
      .value_or(Target());
}

static SourceFrame frame(const DISubprogram &Function, const DIScope &Scope,
                         unsigned Line, unsigned Column) {
  SmallString<128> File(Scope.getFilename());
  // Clang splits an absolute path where it leaves the working directory.
  if (sys::path::is_relative(File) && Function.getUnit() &&
      Scope.getDirectory() != Function.getUnit()->getDirectory()) {
    File = Scope.getDirectory();
    sys::path::append(File, Scope.getFilename());
  }
  return {File.str().str(), Line, Column, Function.getName().str()};
}

static SourceFrame frame(const Function &F) {
  const DISubprogram *Info = F.getSubprogram();
  return Info ? frame(*Info, *Info, Info->getLine(), 1)
              : SourceFrame{"", 0, 0, demangle(F.getName())};
}

static void appendFrames(const Instruction &I,
                         SmallVectorImpl<SourceFrame> &Frames) {
  const DILocation *Location = I.getDebugLoc();
  if (!Location)
    Frames.push_back(frame(*I.getFunction()));
  for (; Location; Location = Location->getInlinedAt()) {
    const DISubprogram &Info = *Location->getScope()->getSubprogram();
    // Line 0 marks code that the optimizer merged from several lines.
    Frames.push_back(Location->getLine()
                         ? frame(Info, *Location->getScope(),
                                 Location->getLine(), Location->getColumn())
                         : frame(Info, Info, Info.getLine(), 1));
  }
}

void PassContext::error(ArrayRef<const Instruction *> Path,
                        const Twine &Message) const {
  if (!Options.OnError) {
    const Instruction &Outermost = *Path.back();
    Outermost.getContext().diagnose(DiagnosticInfoUnsupported(
        *Outermost.getFunction(), Message, Outermost.getDebugLoc()));
    return;
  }
  SmallVector<SourceFrame> Frames;
  for (const Instruction *I : Path)
    appendFrames(*I, Frames);
  Options.OnError(Message.str(), Frames);
}

void PassContext::error(const Function &F, const Twine &Message) const {
  if (Options.OnError)
    Options.OnError(Message.str(), frame(F));
  else
    F.getContext().diagnose(
        DiagnosticInfoUnsupported(F, Message, F.getSubprogram()));
}

void PassContext::remark(const Instruction &I, const DILocation *Place,
                         const Twine &Message) const {
  while (Place && Place->getInlinedAt() && Options.IsUsers &&
         !Options.IsUsers(frame(*Place->getScope()->getSubprogram(),
                                *Place->getScope(), Place->getLine(),
                                Place->getColumn())))
    Place = Place->getInlinedAt();
  I.getContext().diagnose(
      OptimizationRemarkAnalysis(OptimizationRemarkAnalysis::AlwaysPrint,
                                 "Kernel", DebugLoc(Place), I.getParent())
      << Message.str());
}

void PassContext::reject(Instruction &I, const Twine &Message) const {
  // Before inlining, a header's function needs a caller to reach the user's
  // line.
  constexpr unsigned MaxCallers = 16;
  SmallVector<const Instruction *> Path = {&I};
  while (Path.size() <= MaxCallers) {
    const Function *Callee = Path.back()->getFunction();
    const Instruction *Caller = nullptr;
    for (const User *U : Callee->users())
      if (const auto *Call = dyn_cast<CallBase>(U);
          Call && !is_contained(Path, Call))
        Caller = Call;
    if (!Caller)
      break;
    Path.push_back(Caller);
  }
  error(Path, Message);

  // Unlike poison, zero does not let the optimizer delete later faults.
  if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
  I.eraseFromParent();
}

SmallVector<CallBase *> callsOf(const Function &F) {
  SmallVector<CallBase *> Calls;
  for (const Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U) && Call->getCalledFunction())
      Calls.push_back(Call);
  // Use lists run backwards through the source.
  std::reverse(Calls.begin(), Calls.end());
  return Calls;
}

} // namespace ptxlower
