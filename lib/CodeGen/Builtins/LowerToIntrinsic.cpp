//===- LowerToIntrinsic.cpp - Builtins that are an LLVM intrinsic ---------===//

#include "Builtins/Pattern.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/Builtins/OperandTags.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {
namespace {

struct Input {
  Value *V;
  /// Null for a literal.
  const Operand *Source;
};

} // namespace

static void appendOperand(BuiltinCall &C, const Operand &Op,
                          SmallVectorImpl<Input> &Inputs) {
  if (Op.Kind == Role::Fragment) {
    if (Op.isRead())
      for (Value *Register : C.readFragment(Op))
        Inputs.push_back({Register, &Op});
  } else if (C.argument(Op)) {
    Inputs.push_back({C.argument(Op), &Op});
  }
}

static SmallVector<Input> collectInputs(BuiltinCall &C) {
  SmallVector<Input> Inputs;
  ArrayRef<StringRef> Listed = C.Record.Lower.Arguments;
  if (Listed.empty())
    for (const Operand &Op : C.Record.Operands)
      if (Op.Kind != Role::Selector)
        appendOperand(C, Op, Inputs);
  for (StringRef Name : Listed) {
    if (uint32_t Literal = 0; !Name.getAsInteger(10, Literal))
      Inputs.push_back({C.Builder.getInt32(Literal), nullptr});
    else
      appendOperand(C, C.operand(Name), Inputs);
  }
  return Inputs;
}

static Function *declareIntrinsic(BuiltinCall &C) {
  const Lowering &L = C.Record.Lower;
  std::string Name = expandPattern(
      L.Pattern, [&](StringRef Op) { return C.spelling(C.operand(Op)); });
  SmallVector<Type *, 2> Overloads;
  for (StringRef Op : L.Overloads)
    Overloads.push_back(Op == "result" ? C.Call.getType()
                                       : C.argument(C.operand(Op))->getType());
  return Intrinsic::getOrInsertDeclaration(
      C.Call.getModule(), Intrinsic::lookupIntrinsicID(Name), Overloads);
}

/// Takes one input from \p Inputs, or a whole fragment for a vector of
/// registers.
static Value *takeArgument(IRBuilderBase &Builder, ArrayRef<Input> &Inputs,
                           Type *Parameter) {
  auto *Vector = dyn_cast<FixedVectorType>(Parameter);
  if (!Vector || Vector->getElementType() != Inputs.front().V->getType())
    return coerce(Builder, Inputs.consume_front().V, Parameter);
  Value *Packed = PoisonValue::get(Vector);
  for (unsigned I = 0; I < Vector->getNumElements(); ++I)
    Packed = Builder.CreateInsertElement(Packed, Inputs.consume_front().V, I);
  return Packed;
}

Value *lowerToIntrinsic(BuiltinCall &C) {
  Function *Callee = declareIntrinsic(C);
  SmallVector<Input> Inputs = collectInputs(C);
  ArrayRef<Input> Rest = Inputs;
  SmallVector<const Operand *> Sources;
  SmallVector<Value *> Arguments;
  for (Type *Parameter : Callee->getFunctionType()->params()) {
    Sources.push_back(Rest.front().Source);
    Arguments.push_back(takeArgument(C.Builder, Rest, Parameter));
  }

  CallInst *Lowered = C.Builder.CreateCall(Callee, Arguments);
  for (auto [Position, Source] : enumerate(Sources))
    if (Source)
      tagArgument(*Lowered, Position, C.Record, *Source);
  return C.distribute(*Lowered);
}

} // namespace ptxlower
