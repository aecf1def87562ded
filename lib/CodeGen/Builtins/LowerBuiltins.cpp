//===- LowerBuiltins.cpp - Checks each call and picks its lowering --------===//

// Clang emits a builtin of the table as a plain call. Its record says what it
// becomes.
//
//   %old = call i32 @__nvvm_atom_cta_max_gen_ui(ptr %p, i32 1)
// =>
//   %old = atomicrmw umax ptr %p, i32 1 syncscope("block") monotonic

#include "Builtins/Legality.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

static bool fits(const ValueType &Declared, Type *Actual) {
  if (Declared.IsPointer)
    return Actual->isPointerTy();
  return Actual == valueType(Declared, Actual->getContext());
}

/// Always true of clang's calls, but IR input can declare anything.
static bool hasSignature(const CallInst &Call, const Builtin &B) {
  size_t Required = B.Operands.size() - B.hasOptionalOperand();
  if (Call.arg_size() < Required || Call.arg_size() > B.Operands.size() ||
      !fits(B.Result, Call.getType()))
    return false;
  return all_of(zip(Call.args(), B.Operands), [](const auto &Pair) {
    return fits(std::get<1>(Pair).Type, std::get<0>(Pair)->getType());
  });
}

static std::optional<std::string> findFault(const CallInst &Call,
                                            const Builtin &B, const Target &T) {
  if (!hasSignature(Call, B))
    return ("'" + B.Name +
            "' is called with the wrong types; see 'ptxlower --explain " +
            B.Name + "'")
        .str();
  if (!B.Least.isMetBy(T))
    return "'" + B.Name.str() + "' " + B.Least.explainFailure(T);
  for (auto [Argument, Op] : zip(Call.args(), B.Operands)) {
    if (!Op.mustBeConstant())
      continue;
    const auto *Constant = dyn_cast<ConstantInt>(Argument);
    if (!Constant)
      return notConstantMessage(B, Op);
    if (auto Message = checkOperandValue(B, Op, Constant->getSExtValue(), T))
      return Message;
  }
  return std::nullopt;
}

static Value *lower(BuiltinCall &C, const PassOptions &Options) {
  switch (C.Record.Lower.Kind) {
  case LoweringKind::Atomic:
    return lowerToAtomic(C, Options);
  case LoweringKind::InvariantLoad:
    return lowerToInvariantLoad(C);
  case LoweringKind::Exp2Series:
    return lowerToExp2Series(C);
  case LoweringKind::Intrinsic:
    return lowerToIntrinsic(C);
  case LoweringKind::InlinePTX:
    return lowerToInlinePTX(C);
  }
  llvm_unreachable("not a kind of lowering");
}

static void lowerCall(CallInst &Call, const Builtin &B,
                      const PassContext &Context) {
  if (auto Fault = findFault(Call, B, Context.target(*Call.getFunction()))) {
    Context.reject(Call, *Fault);
    return;
  }
  BuiltinCall C(B, Call);
  if (Value *Result = lower(C, Context.options()))
    Call.replaceAllUsesWith(coerce(C.Builder, Result, Call.getType()));
  Call.eraseFromParent();
}

void lowerBuiltins(Module &M, const PassContext &Context) {
  SmallDenseMap<Value *, const Builtin *, 16> Declared;
  for (Function &F : M)
    if (const Builtin *B =
            F.isDeclaration() ? findBuiltin(F.getName()) : nullptr)
      Declared[&F] = B;
  if (Declared.empty())
    return;

  // In program order, which is the order that errors should have.
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (const Builtin *B = Declared.lookup(Call->getCalledOperand()))
          lowerCall(*Call, *B, Context);

  for (Value *F : Declared.keys())
    if (F->use_empty())
      cast<Function>(F)->eraseFromParent();
}

} // namespace ptxlower
