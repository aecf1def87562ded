//===- GCCVersion.cpp - __GNUC__ is the host compiler's -------------------===//

// Clang says 4.2.1, and the C and C++ libraries need that: for a later GCC,
// they use what only GCC has. So the macros have the value that the place
// needs.

#include "Dialect/Rules.h"
#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace ptxlower {

namespace {

class Versions : public PPCallbacks {
public:
  Versions(Preprocessor &PP, llvm::VersionTuple GCC) : PP(PP), Toolchain(PP) {
    Macros = {{{PP.getIdentifierInfo("__GNUC__"), 4, GCC.getMajor()},
               {PP.getIdentifierInfo("__GNUG__"), 4, GCC.getMajor()},
               {PP.getIdentifierInfo("__GNUC_MINOR__"), 2,
                GCC.getMinor().value_or(0)},
               {PP.getIdentifierInfo("__GNUC_PATCHLEVEL__"), 1,
                GCC.getSubminor().value_or(0)}}};
  }

  /// The preprocessor reads the definition just after this.
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    auto *Found = llvm::find_if(Macros, [&](const Macro &M) {
      return M.Name == Name.getIdentifierInfo();
    });
    MacroInfo *Info = Definition.getMacroInfo();
    if (Found == Macros.end() ||
        !PP.getSourceManager().isWrittenInBuiltinFile(Info->getDefinitionLoc()))
      return;
    // The token keeps its place, which a precompiled header stores.
    auto &Value = const_cast<Token &>(Info->getReplacementToken(0));
    StringRef Text =
        PP.getIdentifierInfo(std::to_string(isForLibrary(Name.getLocation())
                                                ? Found->ForClang
                                                : Found->ForGCC))
            ->getName();
    Value.setLiteralData(Text.begin());
    Value.setLength(Text.size());
  }

private:
  struct Macro {
    const IdentifierInfo *Name;
    unsigned ForClang;
    unsigned ForGCC;
  };

  /// The C library asks through its __GNUC_PREREQ.
  bool isForLibrary(SourceLocation Place) {
    const SourceManager &SM = PP.getSourceManager();
    return Toolchain.hold(Place) ||
           (SM.isInSystemHeader(Place) &&
            SM.getFilename(SM.getSpellingLoc(Place)).ends_with("/features.h"));
  }

  Preprocessor &PP;
  ToolchainHeaders Toolchain;
  std::array<Macro, 4> Macros;
};

} // namespace

void answerAsGCC(Preprocessor &PP, const Dialect &Language) {
  if (!Language.GCC.empty())
    PP.addPPCallbacks(std::make_unique<Versions>(PP, Language.GCC));
}

} // namespace ptxlower
