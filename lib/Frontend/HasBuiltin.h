//===- HasBuiltin.h - __has_builtin for the table's builtins --------------===//

#ifndef PTXLOWER_FRONTEND_HASBUILTIN_H
#define PTXLOWER_FRONTEND_HASBUILTIN_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace ptxlower {

/// Makes __has_builtin true for exactly those builtins of the table that this
/// compile can call: on the device, those that the target has.
void answerHasBuiltin(clang::Preprocessor &PP);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_HASBUILTIN_H
