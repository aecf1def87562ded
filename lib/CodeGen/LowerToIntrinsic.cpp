//===- LowerToIntrinsic.cpp - Builtins that are an LLVM intrinsic ---------===//

#include "Builtins/Pattern.h"
#include "CodeGen/BuiltinCall.h"
#include "CodeGen/OperandTags.h"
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
  } else if (Op.Kind != Role::Selector && C.argument(Op)) {
    Inputs.push_back({C.argument(Op), &Op});
  }
}

static SmallVector<Input> collectInputs(BuiltinCall &C) {
  SmallVector<Input> Inputs;
  ArrayRef<StringRef> Listed = C.Record.Lower.Arguments;
  if (Listed.empty())
    for (const Operand &Op : C.Record.Operands)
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

Value *lowerToIntrinsic(BuiltinCall &C) {
  Function *Callee = declareIntrinsic(C);
  SmallVector<Input> Inputs = collectInputs(C);
  SmallVector<Value *> Arguments;
  for (auto [In, Parameter] :
       zip_equal(Inputs, Callee->getFunctionType()->params()))
    Arguments.push_back(coerce(C.Builder, In.V, Parameter));

  CallInst *Lowered = C.Builder.CreateCall(Callee, Arguments);
  for (auto [Position, In] : enumerate(Inputs))
    if (In.Source)
      tagArgument(*Lowered, Position, C.Record, *In.Source);
  return C.distribute(*Lowered);
}

} // namespace ptxlower
