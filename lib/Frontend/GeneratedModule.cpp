//===- GeneratedModule.cpp - The IR, beside the AST that it came from -----===//

#include "Frontend/GeneratedModule.h"
#include "Frontend/Siblings.h"
#include "Pipeline/Pipeline.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

// Clang exports this class, but installs no header for it.
namespace clang {
// NOLINTNEXTLINE(misc-use-internal-linkage)
class BackendConsumer : public ASTConsumer {
public:
  CodeGenerator *getCodeGenerator();
};
} // namespace clang
extern const void *const BackendVTable[] asm("_ZTVN5clang15BackendConsumerE");

using namespace clang;

namespace ptxlower {

/// Without RTTI, only its virtual table tells a consumer's class.
static bool isBackend(const ASTConsumer &Consumer) {
  constexpr unsigned HeaderWords = 2;
  return *reinterpret_cast<const void *const *const *>(&Consumer) ==
         BackendVTable + HeaderWords;
}

/// Nothing reads these, and they would have a moved line change the module.
static void dropAnnotationLines(llvm::Module &M) {
  constexpr unsigned LineField = 3;
  llvm::GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  auto *Entries =
      List ? dyn_cast<llvm::ConstantArray>(List->getInitializer()) : nullptr;
  if (!Entries)
    return;
  SmallVector<llvm::Constant *> Kept;
  for (llvm::Value *Entry : Entries->operand_values()) {
    SmallVector<llvm::Constant *> Fields;
    for (llvm::Value *Field : cast<llvm::Constant>(Entry)->operand_values())
      Fields.push_back(cast<llvm::Constant>(Field));
    Fields[LineField] =
        llvm::Constant::getNullValue(Fields[LineField]->getType());
    Kept.push_back(llvm::ConstantStruct::get(
        cast<llvm::StructType>(Entry->getType()), Fields));
  }
  List->setInitializer(llvm::ConstantArray::get(Entries->getType(), Kept));
  for (llvm::GlobalValue &Each : M.global_values())
    Each.removeDeadConstantUsers();
}

namespace {

class Completer : public ASTConsumer {
public:
  Completer(CompilerInstance &CI, Dialect Language, PassOptions Options)
      : CI(CI), Language(std::move(Language)), Options(std::move(Options)) {
    CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [this](llvm::PassBuilder &PB) {
          runAtStart(PB, [this](llvm::Module &IR) { complete(IR); });
        });
  }

  void Initialize(ASTContext &) override {
    for (std::unique_ptr<ASTConsumer> &Each : Siblings::of(CI))
      if (isBackend(*Each))
        Generator = static_cast<BackendConsumer &>(*Each).getCodeGenerator();
  }

  /// Clang would free the AST just before the module gets here.
  void HandleTranslationUnit(ASTContext &) override {
    FreesAST = CI.getCodeGenOpts().ClearASTBeforeBackend;
    CI.getCodeGenOpts().ClearASTBeforeBackend = false;
  }

private:
  void complete(llvm::Module &IR) {
    if (!Generator)
      return;
    GeneratedModule M{IR, CI, *std::exchange(Generator, nullptr)};
    if (Language.Of == Dialect::Nvcc)
      trapOtherSide(M);
    if (CI.getLangOpts().CUDAIsDevice) {
      listClasses(M);
      checkLongDoubles(M);
    } else {
      bindSymbols(M, Options);
      selectDefaultStream(M);
      if (!Language.GCC.empty()) {
        rejectOpenMP(M);
        mangleAsGCC(M, Language.GCC);
      }
    }
    if (Language.Of != Dialect::Clang)
      dropAnnotationLines(IR);
    if (Options.OnModule && !CI.getDiagnostics().hasErrorOccurred())
      Options.OnModule(IR);
    if (FreesAST) {
      CI.getASTContext().cleanup();
      CI.getASTContext().getAllocator().Reset();
    }
  }

  CompilerInstance &CI;
  Dialect Language;
  PassOptions Options;
  CodeGenerator *Generator = nullptr;
  bool FreesAST = false;
};

} // namespace

std::unique_ptr<ASTConsumer> completeModule(CompilerInstance &CI,
                                            const Dialect &Language,
                                            const PassOptions &Options) {
  return std::make_unique<Completer>(CI, Language, Options);
}

} // namespace ptxlower
