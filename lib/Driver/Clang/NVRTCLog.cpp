//===- NVRTCLog.cpp - Prints messages in NVRTC's form ---------------------===//

#include "Driver/Clang/NVRTCLog.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace ptxlower {

static void printCaret(raw_ostream &OS, const SourceManager &SM,
                       SourceLocation Place) {
  auto [File, Offset] = SM.getDecomposedLoc(Place);
  StringRef Text = SM.getBufferData(File);
  size_t Start = Text.rfind('\n', Offset) + 1;
  OS << "  " << Text.substr(Start).split('\n').first.rtrim() << "\n  ";
  // A tab is as wide as itself, and a character may take several bytes.
  for (char Before : Text.slice(Start, Offset))
    if ((Before & 0xc0) != 0x80)
      OS << (Before == '\t' ? '\t' : ' ');
  OS << "^\n";
}

static constexpr llvm::StringLiteral NotFound = "' file not found";

bool NVRTCLog::isMissingHeader(const Diagnostic &Entry) {
  return StringRef(Entry.Message).contains(NotFound);
}

void NVRTCLog::print(DiagnosticsEngine::Level, const clang::Diagnostic &Info,
                     const Diagnostic &Entry, SourceLocation Place) {
  static constexpr StringRef Levels[] = {"note", "remark", "warning", "error"};
  raw_ostream &OS = stream();
  if (Entry.Line)
    OS << Entry.File << '(' << Entry.Line << "): ";
  else
    OS << "nvrtc: ";
  if (auto [Quoted, Rest] = StringRef(Entry.Message).split(NotFound);
      isMissingHeader(Entry))
    OS << "catastrophic error: could not open source file \""
       << Quoted.drop_front() << '"' << Rest << '\n';
  else
    OS << Levels[static_cast<unsigned>(Entry.Level)] << ": " << Entry.Message
       << '\n';
  if (Entry.Line)
    printCaret(OS, Info.getSourceManager(), Place);
  OS << '\n';
}

} // namespace ptxlower
