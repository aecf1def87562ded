//===- SourceAction.h - Frontend actions with ptxlower attached -----------===//

#ifndef PTXLOWER_DRIVER_SOURCEACTION_H
#define PTXLOWER_DRIVER_SOURCEACTION_H

#include "Driver/Instance.h"
#include "Frontend/Attach.h"
#include "Frontend/Prelude.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"

namespace ptxlower {

/// Does for one of clang's actions what loading the plugin does.
template <typename Base> class SourceAction : public Base {
public:
  /// \p Extra, if any, sees each declaration before the action's own consumer.
  explicit SourceAction(const Job &J,
                        std::unique_ptr<clang::ASTConsumer> Extra = nullptr)
      : J(J), Extra(std::move(Extra)) {}

protected:
  bool BeginSourceFileAction(clang::CompilerInstance &CI) override {
    selectFamilyTarget(CI, J.GPU);
    installPragmaHooks(CI.getPreprocessor());
    return Base::BeginSourceFileAction(CI);
  }

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI,
                    llvm::StringRef File) override {
    attachFinishingPasses(CI, J);
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(attach(CI, J.Args.Passes));
    if (Extra)
      Consumers.push_back(std::move(Extra));
    Consumers.push_back(Base::CreateASTConsumer(CI, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<clang::MultiplexConsumer>(std::move(Consumers));
  }

private:
  const Job &J;
  std::unique_ptr<clang::ASTConsumer> Extra;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_SOURCEACTION_H
