//===- Table.cpp - The builtin table, as constant data --------------------===//

#include "Builtins/Table.h"
#include "Builtins/ISA.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ptxlower {

#include "Table.inc"

const Choice *Operand::findChoice(int64_t Value) const {
  const Choice *Found =
      find_if(Choices, [&](const Choice &C) { return C.Value == Value; });
  return Found == Choices.end() ? nullptr : Found;
}

unsigned Builtin::indexOf(StringRef OperandName) const {
  return find_if(Operands,
                 [&](const Operand &Op) { return Op.Name == OperandName; }) -
         Operands.begin();
}

ArrayRef<Builtin> builtins() { return AllBuiltins; }
ArrayRef<const Family *> families() { return AllFamilies; }
ArrayRef<AtomicInstruction> atomicInstructions() {
  return AllAtomicInstructions;
}
ArrayRef<ISAEntry> isaEntries() { return AllISAEntries; }
StringRef tableDigest() { return Digest; }

const Builtin *findBuiltin(StringRef Name) {
  if (!Name.starts_with("__"))
    return nullptr;
  const Builtin *Found = partition_point(
      AllBuiltins, [&](const Builtin &B) { return B.Name < Name; });
  return Found != std::end(AllBuiltins) && Found->Name == Name ? Found
                                                               : nullptr;
}

} // namespace ptxlower
