//===- Reference.h - The manual's pages on the builtins -------------------===//

#ifndef PTXLOWER_BUILTINS_REFERENCE_H
#define PTXLOWER_BUILTINS_REFERENCE_H

#include "llvm/Support/Error.h"

namespace ptxlower {

/// Every family's page, as one document.
void printReference(llvm::raw_ostream &OS);

/// Writes the index builtins.md, and a page for each family in builtins/.
llvm::Error writeReference(llvm::StringRef Folder);

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_REFERENCE_H
