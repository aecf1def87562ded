//===- OperandTags.cpp - Leads from lowered calls back to the table -------===//

#include "CodeGen/Builtins/OperandTags.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral BuiltinTag = "ptxlower-builtin";
static constexpr StringLiteral OperandTag = "ptxlower-operand";

void tagCall(CallBase &Call, const Builtin &B) {
  Call.addFnAttr(Attribute::get(Call.getContext(), BuiltinTag, B.Name));
}

const Builtin *taggedBuiltin(const CallBase &Call) {
  return findBuiltin(
      Call.getAttributes().getFnAttr(BuiltinTag).getValueAsString());
}

void tagArgument(CallBase &Call, unsigned Position, const Builtin &B,
                 const Operand &Op) {
  if (Op.Kind != Role::Address && (Op.mustBeConstant() || !Op.Legal.Step))
    return;
  tagCall(Call, B);
  Call.addParamAttr(Position,
                    Attribute::get(Call.getContext(), OperandTag, Op.Name));
}

SmallVector<TaggedArgument, 2> taggedArguments(const CallBase &Call) {
  SmallVector<TaggedArgument, 2> Arguments;
  AttributeList Attributes = Call.getAttributes();
  const Builtin *B = taggedBuiltin(Call);
  for (unsigned I = 0; B && I < Call.arg_size(); ++I) {
    unsigned Index =
        B->indexOf(Attributes.getParamAttr(I, OperandTag).getValueAsString());
    if (Index < B->Operands.size())
      Arguments.push_back({B, &B->Operands[Index], I});
  }
  return Arguments;
}

void removeOperandTags(Function &F) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !taggedBuiltin(*Call))
      continue;
    for (const TaggedArgument &Argument : taggedArguments(*Call))
      Call->removeParamAttr(Argument.Position, OperandTag);
    Call->removeFnAttr(BuiltinTag);
  }
}

} // namespace ptxlower
