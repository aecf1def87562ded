//===- LibrarySwitches.h - Libraries' own tests for clang -----------------===//

#ifndef PTXLOWER_FRONTEND_LIBRARYSWITCHES_H
#define PTXLOWER_FRONTEND_LIBRARYSWITCHES_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace ptxlower {

/// Some libraries give up features wherever they see clang, and have no flag
/// against that. This corrects the macros that they decide by.
void overrideLibrarySwitches(clang::Preprocessor &PP);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_LIBRARYSWITCHES_H
