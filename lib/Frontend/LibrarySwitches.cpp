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
    // Without __grid_constant__, TMA descriptors are copied to local memory.
    // The Blackwell kernels are left out.
    {"CUTLASS_CLANG_CUDA", "#undef CUTLASS_CLANG_CUDA\n"
                           "#define CUTLASS_CLANG_CUDA 0\n"},
    {"_CCCL_GRID_CONSTANT", "#undef _CCCL_GRID_CONSTANT\n"
                            "#define _CCCL_GRID_CONSTANT __grid_constant__\n"},
    // Between these two, CCCL tells which compiler it has. For nvcc, it would
    // go on to use extensions that clang lacks.
    {"__CCCL_COMPILER_H", "#pragma push_macro(\"__NVCC__\")\n"
                          "#undef __NVCC__\n"},
    {"_CCCL_HAS_CUDA_COMPILER", "#pragma pop_macro(\"__NVCC__\")\n"},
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
