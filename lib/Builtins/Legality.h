//===- Legality.h - Which operand values are legal ------------------------===//

#ifndef PTXLOWER_BUILTINS_LEGALITY_H
#define PTXLOWER_BUILTINS_LEGALITY_H

#include "Builtins/Table.h"

namespace ptxlower {

/// "0 (row) or 1 (col)", "0 to 15"; empty where every value is legal.
std::string describeLegalValues(const Operand &Op);

/// The message for \p Value as operand \p Op of \p B, or nothing if it is legal
/// on that target.
std::optional<std::string> checkOperandValue(const Builtin &B,
                                             const Operand &Op, int64_t Value,
                                             const Target &T);

/// The message for an operand that must be constant and is not.
std::string notConstantMessage(const Builtin &B, const Operand &Op);

/// The value that \p Op must have, where just one is legal.
std::optional<int64_t> onlyLegalValue(const Operand &Op, unsigned PTX);

llvm::StringRef spaceName(Space S);
/// "global or shared".
std::string describeSpaces(llvm::ArrayRef<Space> Spaces);

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_LEGALITY_H
