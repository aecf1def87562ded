//===- InlinePTX.cpp - Builds one statement of inline PTX -----------------===//

#include "CodeGen/InlinePTX.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace ptxlower {

static Type *registerType(Type *T, const DataLayout &Layout) {
  if (T->isFloatTy() || T->isDoubleTy() || T->isIntegerTy(1))
    return T;
  // PTX has no 8-bit registers to speak of.
  return Type::getIntNTy(T->getContext(),
                         std::max<unsigned>(16, Layout.getTypeSizeInBits(T)));
}

static StringRef constraintFor(Type *Register) {
  if (Register->isFloatingPointTy())
    return Register->isFloatTy() ? "f" : "d";
  switch (Register->getIntegerBitWidth()) {
  case 1:
    return "b";
  case 16:
    return "h";
  case 32:
    return "r";
  case 64:
    return "l";
  default:
    return "q";
  }
}

std::string InlinePTX::add(StringRef Constraint) {
  Constraints.emplace_back(Constraint);
  return "${" + utostr(Constraints.size() - 1) + "}";
}

Value *InlinePTX::toRegister(Value *V) {
  return coerce(
      Builder, V,
      registerType(V->getType(), Builder.GetInsertBlock()->getDataLayout()));
}

std::string InlinePTX::output(Type *T) {
  Outputs.push_back(registerType(T, Builder.GetInsertBlock()->getDataLayout()));
  return add("=" + constraintFor(Outputs.back()).str());
}

std::string InlinePTX::input(Value *V) {
  Arguments.push_back(toRegister(V));
  return add(constraintFor(Arguments.back()->getType()));
}

void InlinePTX::tie(Value *V, unsigned Position) {
  Arguments.push_back(toRegister(V));
  add(utostr(Position));
}

std::string InlinePTX::address(Value *Pointer, Effect Access) {
  static constexpr ModRefInfo Effects[] = {ModRefInfo::NoModRef,
                                           ModRefInfo::Ref, ModRefInfo::Mod,
                                           ModRefInfo::ModRef};
  AddressEffects |= Effects[static_cast<unsigned>(Access)];
  Addresses.push_back(Arguments.size());
  Arguments.push_back(Pointer);
  return add("*m");
}

CallInst *InlinePTX::emit(const Twine &Text, bool HasSideEffects,
                          bool OrdersMemory) {
  // Only this clobber tells the machine-level passes that the statement stores.
  if (OrdersMemory || isModSet(AddressEffects))
    add("~{memory}");

  Type *Result = Builder.getVoidTy();
  if (!Outputs.empty())
    Result = Outputs.size() == 1
                 ? Outputs.front()
                 : StructType::get(Builder.getContext(), Outputs);
  SmallVector<Type *> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  auto *Asm =
      InlineAsm::get(FunctionType::get(Result, Parameters, /*isVarArg=*/false),
                     Text.str(), join(Constraints, ","), HasSideEffects);

  CallInst *Call = Builder.CreateCall(Asm, Arguments);
  for (unsigned Position : Addresses)
    Call->addParamAttr(Position, Attribute::get(Builder.getContext(),
                                                Attribute::ElementType,
                                                Builder.getInt8Ty()));
  Call->setDoesNotThrow();
  if (!OrdersMemory) {
    Call->setMemoryEffects(MemoryEffects::argMemOnly(AddressEffects) |
                           (HasSideEffects
                                ? MemoryEffects::inaccessibleMemOnly()
                                : MemoryEffects::none()));
    Call->addFnAttr(Attribute::WillReturn);
  }
  return Call;
}

Value *makeOpaque(IRBuilderBase &Builder, Value *V) {
  InlinePTX Statement(Builder);
  Statement.output(V->getType());
  Statement.tie(V, 0);
  return Statement.emit("", /*HasSideEffects=*/true, /*OrdersMemory=*/false);
}

std::string registerList(ArrayRef<std::string> Registers) {
  return "{" + join(Registers, ", ") + "}";
}

} // namespace ptxlower
