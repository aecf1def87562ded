//===- PassErrors.cpp - Shows the passes' errors as clang's own -----------===//

#include "Frontend/PassErrors.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include <set>

using namespace clang;

namespace ptxlower {
namespace {

class Reporter {
public:
  explicit Reporter(CompilerInstance &CI) : CI(CI) {}
  void report(StringRef Message, ArrayRef<SourceFrame> Frames);
  bool isUsers(const SourceFrame &Frame) { return isUsers(locate(Frame)); }

private:
  bool isUsers(SourceLocation Place) const {
    return Place.isValid() && !CI.getSourceManager().isInSystemHeader(Place);
  }
  SourceLocation locate(const SourceFrame &Frame);
  SourceLocation locateByLineDirectives(const SourceFrame &Frame);

  CompilerInstance &CI;
  std::set<std::pair<SourceLocation, std::string>> Reported;
};

} // namespace

/// For text that is no file of that name: standard input, preprocessed source
/// and the embedded headers.
SourceLocation Reporter::locateByLineDirectives(const SourceFrame &Frame) {
  SourceManager &SM = CI.getSourceManager();
  unsigned Local = SM.local_sloc_entry_size();
  for (unsigned I = 0; I < Local + SM.loaded_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry =
        I < Local ? SM.getLocalSLocEntry(I) : SM.getLoadedSLocEntry(I - Local);
    if (!Entry.isFile())
      continue;
    SourceLocation Start =
        SourceLocation::getFromRawEncoding(Entry.getOffset());
    FileID File = SM.getFileID(Start);
    if (!Entry.getFile().hasLineDirectives() && File != SM.getMainFileID())
      continue;
    StringRef Text = SM.getBufferData(File);
    for (StringRef Line : llvm::split(Text, '\n')) {
      SourceLocation LineStart =
          Start.getLocWithOffset(static_cast<int>(Line.data() - Text.data()));
      PresumedLoc Presumed = SM.getPresumedLoc(LineStart);
      if (Presumed.isValid() && Presumed.getLine() == Frame.Line &&
          Frame.Column <= Line.size() && !Line.starts_with("#") &&
          StringRef(Presumed.getFilename()).ends_with(Frame.File))
        return LineStart.getLocWithOffset(
            static_cast<int>(std::max(Frame.Column, 1U) - 1));
    }
  }
  return {};
}

SourceLocation Reporter::locate(const SourceFrame &Frame) {
  if (!Frame.Line)
    return {};
  SourceManager &SM = CI.getSourceManager();
  OptionalFileEntryRef File =
      CI.getFileManager().getOptionalFileRef(Frame.File);
  auto InFile = [&](FileID ID) {
    return SM.translateLineCol(ID, Frame.Line, std::max(Frame.Column, 1U));
  };
  if (FileID ID = File ? SM.translateFile(*File) : FileID(); ID.isValid())
    if (SourceLocation Location = InFile(ID);
        SM.getPresumedLineNumber(Location) == Frame.Line)
      return Location;
  if (SourceLocation Location = locateByLineDirectives(Frame);
      Location.isValid())
    return Location;
  // IR input names a source file that this compile has not read.
  return File ? InFile(SM.getOrCreateFileID(*File, SrcMgr::C_User))
              : SourceLocation();
}

void Reporter::report(StringRef Message, ArrayRef<SourceFrame> Frames) {
  DiagnosticsEngine &Diagnostics = CI.getDiagnostics();
  if (Diagnostics.hasFatalErrorOccurred())
    return;
  SmallVector<SourceLocation> Locations;
  for (const SourceFrame &Frame : Frames)
    Locations.push_back(locate(Frame));
  const SourceLocation *Users = llvm::find_if(
      Locations, [&](SourceLocation Each) { return isUsers(Each); });
  size_t Primary = Users == Locations.end() ? 0 : Users - Locations.begin();

  std::string Text = Message.str();
  if (const SourceFrame &Frame = Frames[Primary];
      Locations[Primary].isInvalid())
    Text += " (in function '" + Frame.Function + "'" +
            (Frame.Line ? " at " + Frame.File + ":" + std::to_string(Frame.Line)
                        : "") +
            ")";
  // Unrolling repeats a fault, and both passes may find it.
  if (!Reported.emplace(Locations[Primary], Text).second)
    return;

  Diagnostics.Report(Locations[Primary], diag::err_fe_backend_plugin) << Text;
  for (size_t I = 0; I < Frames.size(); ++I)
    if (I != Primary && Locations[I].isValid())
      Diagnostics.Report(Locations[I], diag::note_fe_backend_plugin)
          << (I < Primary
                  ? "in '" + Frames[I].Function + "'"
                  : "'" + Frames[I - 1].Function + "' is called from '" +
                        Frames[I].Function + "'");
}

void reportThroughClang(CompilerInstance &CI, PassOptions &Options) {
  auto State = std::make_shared<Reporter>(CI);
  Options.OnError = [State](StringRef Message, ArrayRef<SourceFrame> Frames) {
    State->report(Message, Frames);
  };
  Options.IsUsers = [State](const SourceFrame &At) {
    return State->isUsers(At);
  };
  if (Options.ExplainsKernels)
    CI.getDiagnostics().setSeverity(
        diag::remark_fe_backend_optimization_remark_analysis,
        diag::Severity::Remark, {});
}

} // namespace ptxlower
