//===- Queries.h - Flags that print something and compile nothing ---------===//

#ifndef PTXLOWER_PTXLOWER_QUERIES_H
#define PTXLOWER_PTXLOWER_QUERIES_H

#include "llvm/Support/Error.h"

namespace ptxlower {

/// Returns false if \p Words hold no such flag.
llvm::Expected<bool> answerQuery(const char *Program,
                                 llvm::ArrayRef<std::string> Words);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_QUERIES_H
