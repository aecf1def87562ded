//===- Assert.h - Assertions that do not depend on NDEBUG -----------------===//

// NDEBUG is always defined, since LLVM's inline code must match its libraries.
// The CMake option PTXLOWER_ENABLE_ASSERTIONS turns these on instead.

#ifndef PTXLOWER_BASIC_ASSERT_H
#define PTXLOWER_BASIC_ASSERT_H

#include "llvm/Support/ErrorHandling.h"

#define PTXLOWER_ASSERT(Condition)                                             \
  (!PTXLOWER_ENABLE_ASSERTIONS || (Condition)                                  \
       ? void()                                                                \
       : llvm::reportFatalInternalError(__FILE_NAME__                          \
                                        ": assertion failed: " #Condition))

#endif // PTXLOWER_BASIC_ASSERT_H
