//===- Queries.h - Flags that print something and compile nothing ---------===//

#ifndef PTXLOWER_PTXLOWER_QUERIES_H
#define PTXLOWER_PTXLOWER_QUERIES_H

#include "Options/Settings.h"

namespace ptxlower {

/// \p Program is the name that the command was started by.
llvm::Error answerQuery(const char *Program, const Settings &Args);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_QUERIES_H
