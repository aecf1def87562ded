//===- BuiltinCall.cpp - One call of a builtin, being lowered -------------===//

#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/Builtins/OperandTags.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower {

static Type *elementType(const ValueType &T, LLVMContext &Context) {
  switch (T.Element) {
  case Scalar::Void:
    return Type::getVoidTy(Context);
  case Scalar::Bool:
    return Type::getInt1Ty(Context);
  case Scalar::Half:
    return Type::getHalfTy(Context);
  case Scalar::BFloat:
    return Type::getBFloatTy(Context);
  case Scalar::Float:
    return Type::getFloatTy(Context);
  case Scalar::Double:
    return Type::getDoubleTy(Context);
  default:
    return Type::getIntNTy(Context, T.Bits);
  }
}

Type *valueType(const ValueType &T, LLVMContext &Context) {
  Type *Element = elementType(T, Context);
  return T.Lanes == 1 ? Element : FixedVectorType::get(Element, T.Lanes);
}

Value *coerce(IRBuilderBase &Builder, Value *V, Type *To) {
  Type *From = V->getType();
  if (From == To)
    return V;
  if (To->isIntegerTy(1))
    return Builder.CreateIsNotNull(V);
  if (From->isIntegerTy() && To->isIntegerTy())
    return Builder.CreateZExtOrTrunc(V, To);
  if (From->isPointerTy() && To->isPointerTy())
    return Builder.CreateAddrSpaceCast(V, To);
  return Builder.CreateBitOrPointerCast(V, To);
}

Value *BuiltinCall::argument(const Operand &Op) const {
  unsigned Index = &Op - Record.Operands.data();
  return Index < Call.arg_size() ? Call.getArgOperand(Index) : nullptr;
}

std::string BuiltinCall::spelling(const Operand &Op) const {
  if (Op.Kind == Role::Optional)
    return argument(Op) ? Op.IfPresent.str() : "";
  int64_t Value = cast<ConstantInt>(argument(Op))->getSExtValue();
  return Op.Kind == Role::Selector ? Op.findChoice(Value)->Spelling.str()
                                   : itostr(Value);
}

SmallVector<Value *, 8> BuiltinCall::readFragment(const Operand &Op) {
  Type *Element = valueType(Op.Type, Call.getContext());
  SmallVector<Value *, 8> Registers;
  for (unsigned I = 0; I < Op.Registers; ++I)
    Registers.push_back(Builder.CreateLoad(
        Element, Builder.CreateConstInBoundsGEP1_32(Element, argument(Op), I)));
  return Registers;
}

void BuiltinCall::writeFragment(const Operand &Op,
                                ArrayRef<Value *> Registers) {
  Type *Element = valueType(Op.Type, Call.getContext());
  for (auto [I, Register] : enumerate(Registers))
    Builder.CreateStore(
        coerce(Builder, Register, Element),
        Builder.CreateConstInBoundsGEP1_32(Element, argument(Op), I));
}

Value *BuiltinCall::distribute(CallInst &Lowered) {
  if (Record.Convergent)
    Lowered.setConvergent();
  if (Record.When != Timing::AtOnce)
    tagCall(Lowered, Record);

  SmallVector<Value *, 8> Outputs;
  if (auto *Struct = dyn_cast<StructType>(Lowered.getType()))
    for (unsigned I = 0; I < Struct->getNumElements(); ++I)
      Outputs.push_back(Builder.CreateExtractValue(&Lowered, I));
  else if (auto *Vector = dyn_cast<FixedVectorType>(Lowered.getType());
           Vector && Call.getType()->isVoidTy())
    for (unsigned I = 0; I < Vector->getNumElements(); ++I)
      Outputs.push_back(Builder.CreateExtractElement(&Lowered, I));
  else
    Outputs.push_back(&Lowered);

  ArrayRef<Value *> Rest =
      ArrayRef(Outputs).drop_front(Record.Lower.UnusedResults);
  Value *Result = Call.getType()->isVoidTy() ? nullptr : Rest.consume_front();
  for (const Operand &Op : Record.Operands)
    if (Op.Kind == Role::Fragment && Op.isWritten()) {
      writeFragment(Op, Rest.take_front(Op.Registers));
      Rest = Rest.drop_front(Op.Registers);
    }
  return Result;
}

} // namespace ptxlower
