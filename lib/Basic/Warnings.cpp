//===- Warnings.cpp - Clang's names for nvcc's warnings -------------------===//

#include "Basic/Warnings.h"

using namespace llvm;

namespace ptxlower {

SmallVector<StringRef> warningGroups(StringRef Message) {
  struct Row {
    StringRef Number;
    StringRef Tag;
    StringRef Groups;
  };
  static constexpr Row Rows[] = {
      {"39", "divide_by_zero", "division-by-zero"},
      {"47", "bad_macro_redef", "macro-redefined"},
      {"63", "shift_count_too_large", "shift-count-overflow"},
      {"174", "expr_has_no_effect", "unused-value"},
      {"177", "declared_but_not_referenced", "unused-variable unused-label"},
      {"549", "used_before_set", "uninitialized"},
      {"550", "set_but_not_used", "unused-but-set-variable"},
      {"940", "implicit_return_from_non_void_function", "return-type"},
      {"1105", "warning_directive", "#warnings"},
      {"1215", "deprecated_entity", "deprecated-declarations"},
      {"1444", "deprecated_entity_with_custom_message",
       "deprecated-declarations"},
      {"1650", "call_result_ignored", "unused-result"},
      {"2809", "nodiscard_routine", "unused-result"},
      {"20011", "", "backend-plugin"},
      {"20014", "", "backend-plugin"},
      {"2810", "nodiscard_return_type", "unused-result"}};
  SmallVector<StringRef> Groups;
  for (const Row &Each : Rows)
    if (Message == Each.Number || Message == Each.Tag)
      Each.Groups.split(Groups, ' ');
  return Groups;
}

} // namespace ptxlower
