//===- DiagnosticLog.h - Collects clang's diagnostics ---------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_DIAGNOSTICLOG_H
#define PTXLOWER_DRIVER_CLANG_DIAGNOSTICLOG_H

#include "Driver/Clang/Job.h"
#include "clang/Basic/Diagnostic.h"

namespace ptxlower {

/// Adds each diagnostic to a Result, as a structure and as clang's text.
class DiagnosticLog : public clang::DiagnosticConsumer {
public:
  DiagnosticLog(Verdict &Into, clang::DiagnosticOptions &Options,
                llvm::StringRef Prefix = "");

  llvm::raw_ostream &stream() { return Stream; }

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override {
    Printer->BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Printer->EndSourceFile(); }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  /// \p Entry describes \p Info, and has the position of \p Place.
  virtual void print(clang::DiagnosticsEngine::Level Level,
                     const clang::Diagnostic &Info, const Diagnostic &Entry,
                     clang::SourceLocation Place);

  Verdict &Into;
  llvm::raw_string_ostream Stream;
  std::unique_ptr<clang::DiagnosticConsumer> Printer;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_DIAGNOSTICLOG_H
