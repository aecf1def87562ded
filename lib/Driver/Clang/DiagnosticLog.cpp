//===- DiagnosticLog.cpp - Collects clang's diagnostics -------------------===//

#include "Driver/Clang/DiagnosticLog.h"
#include "Driver/Clang/Compile.h"
#include "Driver/Clang/NVRTCHeaders.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/SARIFDiagnostic.h"
#include "clang/Frontend/SARIFDiagnosticPrinter.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"

using namespace clang;

namespace ptxlower {

DiagnosticLog::DiagnosticLog(Verdict &Into, DiagnosticOptions &Options,
                             StringRef Prefix)
    : Into(Into), Stream(Into.Log) {
  Stream.enable_colors(Options.ShowColors);
  if (Options.getFormat() == DiagnosticOptions::SARIF && Prefix.empty()) {
    Printer = std::make_unique<SARIFDiagnosticPrinter>(Stream, Options);
    return;
  }
  auto Text = std::make_unique<TextDiagnosticPrinter>(Stream, Options);
  Text->setPrefix(Prefix.str());
  Printer = std::move(Text);
}

static Diagnostic::Severity severity(DiagnosticsEngine::Level Level) {
  switch (Level) {
  case DiagnosticsEngine::Note:
    return Diagnostic::Severity::Note;
  case DiagnosticsEngine::Remark:
    return Diagnostic::Severity::Remark;
  case DiagnosticsEngine::Warning:
    return Diagnostic::Severity::Warning;
  default:
    return Diagnostic::Severity::Error;
  }
}

/// What ptxlower merely lacks is reported as err_fe_backend_unsupported.
static bool isFinal(unsigned ID) {
  return llvm::is_contained<unsigned>(
      {diag::err_fe_backend_plugin, diag::err_bracket_depth_exceeded,
       diag::err_pp_include_too_deep,
       diag::err_template_recursion_depth_exceeded},
      ID);
}

/// A header that only forwards is not where a file goes missing.
static SourceLocation placeOf(const clang::Diagnostic &Info) {
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return {};
  const SourceManager &SM = Info.getSourceManager();
  SourceLocation Place = SM.getFileLoc(Info.getLocation());
  while (Info.getID() == diag::err_pp_file_not_found &&
         SM.getFilename(Place).starts_with(NVRTCHeaderFolder))
    Place = SM.getIncludeLoc(SM.getFileID(Place));
  return Place;
}

void DiagnosticLog::print(DiagnosticsEngine::Level Level,
                          const clang::Diagnostic &Info, const Diagnostic &,
                          SourceLocation) {
  Printer->HandleDiagnostic(Level, Info);
}

void DiagnosticLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const clang::Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Diagnostic &Entry = Into.Diagnostics.emplace_back();
  Entry.Level = severity(Level);
  Into.IsFinal |= isFinal(Info.getID());
  Entry.Message = Message.str();
  if (StringRef Flag =
          Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
              Info.getID());
      !Flag.empty())
    Entry.Flag = "-W" + Flag.str();

  SourceLocation Place = placeOf(Info);
  PresumedLoc Position = Place.isValid()
                             ? Info.getSourceManager().getPresumedLoc(Place)
                             : PresumedLoc();
  if (Position.isValid()) {
    StringRef File = Position.getFilename();
    File.consume_front(MemoryHeaderFolder);
    Entry.File = File;
    Entry.Line = Position.getLine();
    Entry.Column = Position.getColumn();
  }
  print(Level, Info, Entry, Place);
}

void addError(Result &Into, llvm::Error Failure) {
  Diagnostic &Entry = Into.Diagnostics.emplace_back();
  Entry.Message = toString(std::move(Failure));
  Into.Log += "ptxlower: error: " + Entry.Message + "\n";
  Into.Succeeded = false;
  Into.Output.clear();
}

} // namespace ptxlower
