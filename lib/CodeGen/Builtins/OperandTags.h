//===- OperandTags.h - Leads from lowered calls back to the table ---------===//

#ifndef PTXLOWER_CODEGEN_BUILTINS_OPERANDTAGS_H
#define PTXLOWER_CODEGEN_BUILTINS_OPERANDTAGS_H

#include "Builtins/Table.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

// A tag is a call-site attribute. Unlike metadata, it survives inlining,
// cloning and merging.
namespace ptxlower {

struct TaggedArgument {
  const Builtin *Source;
  const Operand *Op;
  unsigned Position;
};

void tagCall(llvm::CallBase &Call, const Builtin &B);
const Builtin *taggedBuiltin(const llvm::CallBase &Call);

/// Notes that argument \p Position of \p Call is operand \p Op of \p B, if the
/// table says anything about its values.
void tagArgument(llvm::CallBase &Call, unsigned Position, const Builtin &B,
                 const Operand &Op);
llvm::SmallVector<TaggedArgument, 2>
taggedArguments(const llvm::CallBase &Call);
void removeOperandTags(llvm::Function &F);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_BUILTINS_OPERANDTAGS_H
