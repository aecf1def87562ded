//===- FoldMath.cpp - Math functions of constants -------------------------===//

// nvcc has the host's library compute these, before it inlines anything. That
// rounds better than libdevice does, so the same calls must fold here.
//
//   %y = call float @_ZL4sinff(float 2.5)   =>   float 0x3FE326AF00000000

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include <cmath>

using namespace llvm;

namespace ptxlower {
namespace {

struct MathFunction {
  StringRef Name;
  double (*OfOne)(double) = nullptr;
  double (*OfTwo)(double, double) = nullptr;
};

constexpr MathFunction Foldable[] = {
    {"acos", std::acos},        {"asin", std::asin},
    {"atan", std::atan},        {"atan2", nullptr, std::atan2},
    {"cos", std::cos},          {"cosh", std::cosh},
    {"exp", std::exp},          {"exp2", std::exp2},
    {"log", std::log},          {"log10", std::log10},
    {"sin", std::sin},          {"sinh", std::sinh},
    {"tan", std::tan},          {"tanh", std::tanh},
    {"pow", nullptr, std::pow}, {"fmod", nullptr, std::fmod}};

} // namespace

/// Clang's header defines each C function as a static one that calls libdevice.
static const MathFunction *identify(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  bool IsSingle = Call.getType()->isFloatTy();
  if (!Callee || Callee->empty() || !(IsSingle || Call.getType()->isDoubleTy()))
    return nullptr;
  StringRef Rest = Callee->getName();
  size_t Length = 0;
  if (!Rest.consume_front("_ZL") || Rest.consumeInteger(10, Length))
    return nullptr;
  StringRef Name = Rest.take_front(Length);
  auto CallsLibdevice = [&](const Instruction &I) {
    const auto *Inner = dyn_cast<CallInst>(&I);
    StringRef Called = Inner ? Inner->getCalledOperand()->getName() : "";
    // relax-precision may have come to that function first.
    return (Called.consume_front("__nv_fast_") ||
            Called.consume_front("__nv_")) &&
           Called == Name;
  };
  for (const MathFunction &Known : Foldable)
    if (Name.drop_back(IsSingle) == Known.Name &&
        Call.arg_size() == (Known.OfOne ? 1 : 2) &&
        any_of(Callee->front(), CallsLibdevice))
      return &Known;
  return nullptr;
}

/// Unoptimized IR keeps even constant variables in memory.
static Constant *evaluate(Value *Operand, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  auto *V = const_cast<Value *>(lookThroughSpills(Operand));
  if (!isa<BinaryOperator, UnaryOperator, CastInst>(V) || Depth == MaxDepth)
    return isa<ConstantInt, ConstantFP>(V) ? cast<Constant>(V) : nullptr;
  auto *I = cast<Instruction>(V);
  SmallVector<Constant *, 2> Operands;
  for (Value *Each : I->operands())
    if (!Operands.emplace_back(evaluate(Each, Depth + 1)))
      return nullptr;
  return ConstantFoldInstOperands(I, Operands, I->getDataLayout());
}

static Constant *fold(CallInst &Call, const MathFunction &Known) {
  SmallVector<double, 2> Arguments;
  for (Value *Argument : Call.args()) {
    const auto *Number = dyn_cast_if_present<ConstantFP>(evaluate(Argument));
    if (!Number)
      return nullptr;
    Arguments.push_back(Number->getValue().convertToDouble());
  }
  auto *Result = cast<ConstantFP>(ConstantFP::get(
      Call.getType(), Known.OfOne ? Known.OfOne(Arguments[0])
                                  : Known.OfTwo(Arguments[0], Arguments[1])));
  // Errors and underflow are left to libdevice, which knows the flags.
  return Result->getValue().isNormal() ? Result : nullptr;
}

void foldMath(Function &F, const PassContext &) {
  if (F.hasOptNone())
    return;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (const MathFunction *Known = identify(*Call))
        if (Constant *Result = fold(*Call, *Known)) {
          Call->replaceAllUsesWith(Result);
          Call->eraseFromParent();
        }
}

} // namespace ptxlower
