//===- Queries.h - Flags that print something and compile nothing ---------===//

#ifndef PTXLOWER_PTXLOWER_QUERIES_H
#define PTXLOWER_PTXLOWER_QUERIES_H

#include "Options/Settings.h"

namespace ptxlower {

/// \p Folder holds the program.
llvm::Error answerQuery(llvm::StringRef Folder, const Settings &Args);

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_QUERIES_H
