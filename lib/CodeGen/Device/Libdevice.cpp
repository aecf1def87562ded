//===- Libdevice.cpp - Math that only libdevice can compute ---------------===//

// __builtin_sin and its kin, which C++ libraries call, become intrinsics or C
// library calls. The NVPTX backend has neither instructions nor a library.
//
//   %y = call double @llvm.sin.f64(double %x)
// =>
//   %y = call double @__nv_sin(double %x)
//   define internal double @__nv_sin(double) { … }

#include "CodeGen/FloatingPoint.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral Prefix = "__nv_";

/// The C name, less its "f", of an intrinsic that the backend cannot compile.
static StringRef unsupportedIntrinsic(const IntrinsicInst &Call) {
  StringRef Name =
      Intrinsic::getBaseName(Call.getIntrinsicID()).drop_front(strlen("llvm."));
  if (is_contained({"sin", "cos", "tanh", "exp2", "log2"}, Name))
    return Call.getType()->isFloatTy() && Call.hasApproxFunc() ? "" : Name;
  return is_contained({"tan", "asin", "acos", "atan", "atan2", "sinh", "cosh",
                       "exp", "exp10", "log", "log10", "pow", "powi"},
                      Name)
             ? Name
             : "";
}

/// libdevice has only the forms for `long long`, which has the size of `long`.
static StringRef roundsToInteger(const IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::lround || ID == Intrinsic::llround)
    return "llround";
  return ID == Intrinsic::lrint || ID == Intrinsic::llrint ? "llrint" : "";
}

/// The C function that \p I stands for, if the backend needs one.
static std::string cFunction(const Instruction &I,
                             const TargetLibraryInfoImpl &Library) {
  bool IsReal = I.getType()->isFloatTy() || I.getType()->isDoubleTy();
  StringRef Stem;
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I)) {
    if (StringRef Name = roundsToInteger(*Intrinsic); !Name.empty())
      return Name.str() + (I.getOperand(0)->getType()->isFloatTy() ? "f" : "");
    Stem = IsReal ? unsupportedIntrinsic(*Intrinsic) : "";
  } else if (I.getOpcode() == Instruction::FRem) {
    // The backend's remainder is inexact.
    Stem = IsReal ? "fmod" : "";
  } else if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    LibFunc Known = NotLibFunc;
    if (Callee && Callee->isDeclaration() && Call->arg_size() &&
        Call->getArgOperand(0)->getType()->isFloatingPointTy() &&
        Library.getLibFunc(Callee->getName(), Known))
      return Callee->getName().str();
  }
  return Stem.empty() ? "" : Stem.str() + (I.getType()->isFloatTy() ? "f" : "");
}

/// Writes modf or sincos, which have two results, as operations that have one.
static void separateResults(IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  IRBuilder<> Builder(&Call);
  Value *X = Call.getArgOperand(0);
  Value *Second = Builder.CreateUnaryIntrinsic(
      ID == Intrinsic::modf ? Intrinsic::trunc : Intrinsic::cos, X);
  Value *First =
      ID == Intrinsic::sincos
          ? Builder.CreateUnaryIntrinsic(Intrinsic::sin, X)
          : Builder.CreateCopySign(
                Builder.CreateSelect(Builder.CreateFCmpOEQ(X, Second),
                                     ConstantFP::getZero(X->getType()),
                                     Builder.CreateFSub(X, Second)),
                X);
  Value *Pair =
      Builder.CreateInsertValue(PoisonValue::get(Call.getType()), First, 0);
  Call.replaceAllUsesWith(Builder.CreateInsertValue(Pair, Second, 1));
  Call.eraseFromParent();
}

static void redirect(Instruction &I, const Function &Definition) {
  SmallVector<Value *> Arguments(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                                  : I.operands());
  FunctionType *Type = Definition.getFunctionType();
  if (Type->getReturnType() != I.getType() ||
      !equal(Type->params(),
             map_range(Arguments, [](Value *V) { return V->getType(); })))
    return;
  I.replaceAllUsesWith(IRBuilder<>(&I).CreateCall(
      I.getModule()->getOrInsertFunction(Definition.getName(), Type),
      Arguments));
  I.eraseFromParent();
}

static void link(Module &M, std::unique_ptr<Module> Library,
                 const PassContext &Context) {
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  bool Flushes = any_of(M, flushesDenormals);
  Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded,
                      [&](Module &Linked, const StringSet<> &Added) {
                        for (Function &F : Linked) {
                          if (!Added.contains(F.getName()))
                            continue;
                          // It was written for conversions that give no poison.
                          saturateConversions(F, Context);
                          if (Flushes)
                            F.addFnAttr("denormal-fp-math-f32",
                                        DenormalMode::getPreserveSign().str());
                        }
                        internalizeModule(
                            Linked, [&](const GlobalValue &Value) {
                              return !Added.contains(Value.getName());
                            });
                      });
}

/// libdevice asks for the target, and LLVM's pass for that runs too early to
/// know it here. Code for later targets must go, even at -O0.
static void answerTargetQueries(Module &M, const PassContext &Context) {
  SmallSetVector<Function *, 8> Askers;
  for (StringRef Name : {"__nvvm_reflect", "llvm.nvvm.reflect"})
    if (Function *Reflect = M.getFunction(Name))
      for (CallBase *Call : callsOf(*Reflect))
        if (StringRef Key; getConstantStringInfo(Call->getArgOperand(0), Key) &&
                           Key == "__CUDA_ARCH") {
          Askers.insert(Call->getFunction());
          Call->replaceAllUsesWith(ConstantInt::get(
              Call->getType(), Context.target(*Call->getFunction()).SM * 10));
          Call->eraseFromParent();
        }
  for (Function *F : Askers) {
    for (BasicBlock &Block : *F)
      SimplifyInstructionsInBlock(&Block);
    removeUnreachableBlocks(*F);
  }
}

void linkLibdevice(Module &M, const PassContext &Context) {
  if (!Context.options().Libdevice)
    return;
  for (Function &F : M)
    if (is_contained({Intrinsic::modf, Intrinsic::sincos}, F.getIntrinsicID()))
      for (CallBase *Call : callsOf(F))
        separateResults(cast<IntrinsicInst>(*Call));
  TargetLibraryInfoImpl Names(M.getTargetTriple());
  SmallVector<std::pair<Instruction *, std::string>> Wanted;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (std::string Name = cFunction(I, Names); !Name.empty())
        Wanted.emplace_back(&I, Prefix.str() + Name);
  // Even a lazy load would be a third of a small compile.
  if (Wanted.empty() && none_of(M, [](const Function &F) {
        return F.isDeclaration() && F.getName().starts_with(Prefix);
      }))
    return;

  Expected<std::unique_ptr<Module>> Library =
      getLazyBitcodeModule(Context.options().Libdevice(), M.getContext());
  if (!Library)
    return M.getContext().emitError("cannot read libdevice: " +
                                    toString(Library.takeError()));
  for (auto &[I, Name] : Wanted)
    if (const Function *Definition = (*Library)->getFunction(Name);
        Definition && I->getFunction()->getName() != Name)
      redirect(*I, *Definition);
  link(M, std::move(*Library), Context);
  answerTargetQueries(M, Context);
}

} // namespace ptxlower
