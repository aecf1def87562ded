//===- Pattern.h - Text with <operand> placeholders -----------------------===//

#ifndef PTXLOWER_BUILTINS_PATTERN_H
#define PTXLOWER_BUILTINS_PATTERN_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace ptxlower {

/// Replaces each <name> in \p Pattern with what \p Expand returns for it.
inline std::string
expandPattern(llvm::StringRef Pattern,
              llvm::function_ref<std::string(llvm::StringRef)> Expand) {
  std::string Text;
  while (!Pattern.empty()) {
    auto [Literal, Rest] = Pattern.split('<');
    auto [Name, Tail] = Rest.split('>');
    Text += Literal;
    if (!Name.empty())
      Text += Expand(Name);
    Pattern = Tail;
  }
  return Text;
}

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_PATTERN_H
