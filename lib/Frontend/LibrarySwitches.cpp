//===- LibrarySwitches.cpp - Libraries' own tests for clang ---------------===//

#include "Frontend/LibrarySwitches.h"
#include "Frontend/Prelude.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace ptxlower {
namespace {

/// Directives that run after a library has defined a macro.
struct Switch {
  llvm::StringLiteral Macro;
  llvm::StringLiteral Directives;
};

constexpr Switch Switches[] = {
#define AFTER_MACRO(MACRO, DIRECTIVES) {MACRO, DIRECTIVES},
#include "Dialect/LibraryQuirks.def"
};

class Overrider : public PPCallbacks {
public:
  explicit Overrider(Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    for (const Switch &S : Switches)
      if (Name.getIdentifierInfo()->getName() == S.Macro && isInLibrary())
        enterText(PP, S.Directives, Name.getLocation());
  }

private:
  /// Not in the text of a switch, which a second overrider may have entered.
  bool isInLibrary() const {
    return PP.getCurrentLexer() && PP.getCurrentLexer()->getFileEntry();
  }

  Preprocessor &PP;
};

} // namespace

void overrideLibrarySwitches(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Overrider>(PP));
}

} // namespace ptxlower
