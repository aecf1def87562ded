//===- LowerToInlinePTX.cpp - Builtins that are inline PTX ----------------===//

#include "Builtins/Pattern.h"
#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/Builtins/OperandTags.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace ptxlower {
namespace {

class StatementBuilder {
public:
  explicit StatementBuilder(BuiltinCall &C) : C(C), PTX(C.Builder) {}

  Value *build() {
    if (!C.Call.getType()->isVoidTy())
      Text["result"] = PTX.output(C.Call.getType());
    for (const Operand &Op : C.Record.Operands)
      if (Op.Kind == Role::Fragment && Op.isWritten())
        addOutputs(Op);
    for (const Operand &Op : C.Record.Operands)
      addInputs(Op);

    const Lowering &L = C.Record.Lower;
    CallInst *Lowered = PTX.emit(
        expandPattern(L.Pattern, [&](StringRef Name) { return Text[Name]; }),
        L.HasSideEffects, L.OrdersMemory);
    for (auto [Position, Op] : Positions)
      tagArgument(*Lowered, Position, C.Record, *Op);
    return C.distribute(*Lowered);
  }

private:
  void addOutputs(const Operand &Op) {
    FirstOutput[&Op] = PTX.outputCount();
    SmallVector<std::string> Registers;
    for (unsigned I = 0; I < Op.Registers; ++I)
      Registers.push_back(PTX.output(valueType(Op.Type, C.Call.getContext())));
    Text[Op.Name] = registerList(Registers);
  }

  void addFragmentInputs(const Operand &Op) {
    SmallVector<Value *, 8> Values = C.readFragment(Op);
    if (Op.isWritten()) {
      for (auto [I, V] : enumerate(Values))
        PTX.tie(V, FirstOutput[&Op] + I);
      return;
    }
    SmallVector<std::string> Registers;
    for (Value *V : Values)
      Registers.push_back(PTX.input(V));
    Text[Op.Name] = registerList(Registers);
  }

  void addInputs(const Operand &Op) {
    if (Op.Kind == Role::Fragment) {
      if (Op.isRead())
        addFragmentInputs(Op);
    } else if (Op.mustBeConstant()) {
      Text[Op.Name] = C.spelling(Op);
    } else {
      Positions.emplace_back(PTX.argumentCount(), &Op);
      // The pattern names the first of the operand's state spaces.
      Text[Op.Name] = Op.Kind == Role::Address
                          ? PTX.address(castToSpace(C.Builder, C.argument(Op),
                                                    Op.Spaces.front()),
                                        Op.Access)
                          : PTX.input(C.argument(Op));
    }
  }

  BuiltinCall &C;
  InlinePTX PTX;
  StringMap<std::string> Text;
  SmallDenseMap<const Operand *, unsigned> FirstOutput;
  SmallVector<std::pair<unsigned, const Operand *>> Positions;
};

} // namespace

Value *lowerToInlinePTX(BuiltinCall &C) { return StatementBuilder(C).build(); }

} // namespace ptxlower
