//===- HasBuiltin.cpp - __has_builtin for the table's builtins ------------===//

#include "Frontend/HasBuiltin.h"
#include "Builtins/Table.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace ptxlower {
namespace {

/// Clang's list of builtins is closed, so this exchanges the operand for a name
/// of which clang gives the right answer.
class OperandExchanger : public PPCallbacks {
public:
  explicit OperandExchanger(Preprocessor &PP)
      : PP(PP), Query(PP.getIdentifierInfo("__has_builtin")) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (Name.getIdentifierInfo() != Query ||
        !Definition.getMacroInfo()->isBuiltinMacro())
      return;
    auto Tokens = std::make_unique<Token[]>(2);
    unsigned Count = 0;
    PP.LexUnexpandedToken(Tokens[Count++]);
    if (Tokens[0].is(tok::l_paren)) {
      PP.LexUnexpandedToken(Tokens[Count++]);
      exchange(Tokens[1]);
    }
    PP.EnterTokenStream(std::move(Tokens), Count,
                        /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/true);
  }

private:
  void exchange(Token &Operand) const {
    if (Operand.isNot(tok::identifier))
      return;
    if (const Builtin *B = findBuiltin(Operand.getIdentifierInfo()->getName()))
      Operand.setIdentifierInfo(PP.getIdentifierInfo(
          canCall(*B) ? "__builtin_trap" : "__ptxlower_not_on_this_target"));
  }

  bool canCall(const Builtin &B) const {
    if (!PP.getLangOpts().CUDAIsDevice)
      return true;
    const TargetOptions &Options = PP.getTargetInfo().getTargetOpts();
    Target T =
        Target::parse(Options.CPU, llvm::join(Options.FeaturesAsWritten, ","))
            .value_or(Target());
    T.PTX = std::max(T.PTX, T.leastPTX());
    return B.Least.isMetBy(T);
  }

  Preprocessor &PP;
  const IdentifierInfo *Query;
};

} // namespace

void answerHasBuiltin(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<OperandExchanger>(PP));
}

} // namespace ptxlower
