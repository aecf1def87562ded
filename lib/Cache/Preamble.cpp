//===- Preamble.cpp - What a compile does before its first declaration ----===//

#include "Cache/Preamble.h"
#include "Cache/Directives.h"
#include "Frontend/HeaderLookup.h"
#include "Frontend/Prelude.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace ptxlower {
namespace {

class Scanner {
public:
  Scanner(Preprocessor &PP, Preamble &Into)
      : PP(PP), Files(PP.getFileManager()), Into(Into) {}
  bool scanFlags();
  void scanSource();

private:
  struct Found {
    OptionalFileEntryRef File;
    bool IsBeside = false;
    bool IsSystem = false;
  };
  Found find(StringRef Delimited, StringRef Folder);
  void addMacro(const Directive &D, unsigned Line);
  void addInclude(const Directive &D, std::vector<Place> Places,
                  StringRef Folder);
  std::vector<unsigned> addLeadingIncludes(FileEntryRef Header,
                                           PreambleStep &Includer);
  bool looksGuarded(FileEntryRef Header);
  bool addVerbatim(Directive First, DirectiveReader &Reader,
                   PreambleStep &Result);
  bool addOpening(const Directive &If, StringRef Source,
                  DirectiveReader &Reader, PreambleStep &Result);
  void addSteps(FileEntryRef File, StringRef Source, DirectiveReader &Reader);

  Preprocessor &PP;
  FileManager &Files;
  Preamble &Into;
  llvm::DenseSet<const FileEntry *> Included;
  SmallVector<const FileEntry *> Open;
  int DiagnosticDepth = 0;
  bool MacroHasLookup = false;
};

} // namespace

void blankLine(std::string &Text, unsigned Offset) {
  std::fill(Text.begin() + Offset, Text.begin() + Text.find('\n', Offset), ' ');
}

/// HeaderSearch's own lookup would record what it finds.
Scanner::Found Scanner::find(StringRef Delimited, StringRef Folder) {
  StringRef Name = Delimited.drop_front().drop_back();
  if (llvm::sys::path::is_absolute(Name))
    return {};
  auto In = [&](StringRef Where) {
    SmallString<256> Path(Where);
    llvm::sys::path::append(Path, Name);
    OptionalFileEntryRef File = Files.getOptionalFileRef(Path);
    // Only the compile itself may read a pipe.
    return File && !File->isNamedPipe() ? File : std::nullopt;
  };
  bool IsQuoted = Delimited.front() == '"';
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  bool HasSystemPrefix = llvm::any_of(
      Search.getHeaderSearchOpts().SystemHeaderPrefixes,
      [&](const auto &Rule) { return Name.starts_with(Rule.Prefix); });
  if (std::string Path = Into.Language.NamedHeaders.lookup(Name); !Path.empty())
    return {Files.getOptionalFileRef(Path), /*IsBeside=*/false,
            HasSystemPrefix};
  if (OptionalFileEntryRef File = IsQuoted ? In(Folder) : std::nullopt)
    return {File, /*IsBeside=*/true, HasSystemPrefix};
  for (const DirectoryLookup &Lookup : llvm::make_range(
           IsQuoted ? Search.search_dir_begin() : Search.angled_dir_begin(),
           Search.search_dir_end()))
    if (OptionalFileEntryRef File = In(Lookup.getName()))
      return {File, /*IsBeside=*/false,
              HasSystemPrefix || Lookup.isSystemHeaderDirectory()};
  return {};
}

/// A guess, which the layer's build confirms or not.
bool Scanner::looksGuarded(FileEntryRef Header) {
  auto Text = Files.getBufferForFile(Header);
  std::optional<Directive> First =
      Text ? DirectiveReader((*Text)->getBuffer(), PP.getLangOpts()).next()
           : std::nullopt;
  return First && (First->startsWith({"pragma", "once"}) ||
                   !First->testedGuard().empty());
}

std::vector<unsigned> Scanner::addLeadingIncludes(FileEntryRef Header,
                                                  PreambleStep &Includer) {
  auto Text = Files.getBufferForFile(Header);
  if (!Text)
    return {};
  DirectiveReader Reader((*Text)->getBuffer(), PP.getLangOpts());
  std::optional<Directive> D = Reader.next();
  if (D && !D->testedGuard().empty()) {
    Includer.Guard = D->testedGuard();
    D = Reader.next();
    if (!D || !D->startsWith({"define", Includer.Guard}))
      return {};
    D = Reader.next();
  }
  if (D && D->startsWith({"pragma", "once"}))
    D = Reader.next();

  std::vector<unsigned> Added;
  StringRef Folder = folderBeside(Files, Header, Into.Language).getName();
  for (; D && !D->includedName().empty(); D = Reader.next()) {
    // The header still runs its includes, which must then do nothing.
    OptionalFileEntryRef File = find(D->includedName(), Folder).File;
    if (!File || is_contained(Open, &File->getFileEntry()) ||
        !looksGuarded(*File))
      break;
    if (Included.contains(*File))
      continue;
    std::vector<Place> Places = Includer.Places;
    Places.push_back({Header.getName().str(), D->Line});
    addInclude(*D, std::move(Places), Folder);
    Added.push_back(Into.Steps.size() - 1);
  }
  return Added;
}

void Scanner::addInclude(const Directive &D, std::vector<Place> Places,
                         StringRef Folder) {
  constexpr size_t MaxDepth = 4;
  PreambleStep New;
  New.Text = D.Text;
  New.Places = std::move(Places);
  New.Name = D.includedName().drop_front().drop_back();
  New.IsQuoted = D.includedName().front() == '"';
  New.MayEndLayer = DiagnosticDepth == 0;
  auto [File, IsBeside, IsSystem] = find(D.includedName(), Folder);
  if (IsBeside)
    New.Folder = Folder;
  if (File)
    New.Header = File->getName();
  if (File && Included.insert(*File).second && !IsSystem) {
    New.Version =
        llvm::stable_hash_combine(File->getModificationTime(), File->getSize());
    Open.push_back(*File);
    if (Open.size() <= MaxDepth && !Into.Steps.empty())
      for (unsigned Index : addLeadingIncludes(*File, New))
        Into.Steps[Index].Includer = Into.Steps.size();
    Open.pop_back();
  }
  Into.Steps.push_back(std::move(New));
}

void Scanner::addMacro(const Directive &D, unsigned Line) {
  auto Known = llvm::find_if(
      Into.Macros, [&](const FlagMacro &M) { return M.Name == D.Words[1]; });
  FlagMacro &M =
      Known == Into.Macros.end() ? Into.Macros.emplace_back() : *Known;
  M.Name = D.Words[1];
  if (M.Offsets.empty())
    M.Line = Line;
  M.Directive.append(Line - M.Line - llvm::count(M.Directive, '\n'), '\n');
  M.Directive += D.Lines;
  M.Offsets.push_back(D.Text.begin() - Into.FlagLines.data());
  M.IsLate = !Into.Steps.empty();
}

bool Scanner::scanFlags() {
  DirectiveReader Reader(Into.FlagLines, PP.getLangOpts());
  unsigned MarkerLine = 0;
  const char *End = Into.FlagLines.data();
  while (std::optional<Directive> D = Reader.next()) {
    End = D->Lines.end();
    if (D->name() == "1") {
      MarkerLine = D->Line;
    } else if (!D->includedName().empty()) {
      addInclude(*D, {{"<built-in>", D->Line - MarkerLine}}, ".");
      Into.Steps.back().IsFromFlag = true;
      Into.Steps.back().Offset = D->Text.begin() - Into.FlagLines.data();
    } else if (is_contained({"define", "undef"}, D->name()) &&
               D->Words.size() > 1 && !D->Lines.contains('\n')) {
      addMacro(*D, D->Line - MarkerLine);
    } else {
      return false;
    }
  }
  if (!StringRef(End).trim().empty() || Into.Steps.empty() ||
      Into.Steps.front().Name != CUDAWrapper)
    return false;

  // The warning about a redefinition would come out of order with a layer's.
  for (const FlagMacro &M : Into.Macros) {
    llvm::StringSet<> Definitions;
    for (unsigned Offset : M.Offsets)
      if (StringRef Line =
              StringRef(Into.FlagLines).substr(Offset).split('\n').first;
          Line.starts_with("#define"))
        Definitions.insert(Line);
    if (M.IsLate && Definitions.size() > 1)
      return false;
  }

  // Undefining a macro that does not exist does nothing.
  llvm::erase_if(Into.Macros, [&](const FlagMacro &M) {
    if (M.IsLate || !StringRef(M.Directive).starts_with("#undef") ||
        M.Offsets.size() > 1 || PP.isMacroDefined(M.Name) ||
        StringRef(Into.Builtins).contains("#define " + M.Name))
      return false;
    blankLine(Into.FlagLines, M.Offsets.front());
    return true;
  });
  return true;
}

/// Adds a directive, or a conditional up to its end, if it means the same in a
/// file of its own.
bool Scanner::addVerbatim(Directive First, DirectiveReader &Reader,
                          PreambleStep &Result) {
  bool Includes = false;
  bool UsesFolder = false;
  int Depth = 0;
  std::optional<Directive> D = First;
  for (; D; D = Reader.next()) {
    StringRef Name = D->name();
    StringRef Word = D->Words.size() > 1 ? D->Words[1] : "";
    bool IsDiagnostic = D->startsWith({"pragma", "GCC", "diagnostic"}) ||
                        D->startsWith({"pragma", "nv_diagnostic"}) ||
                        D->startsWith({"pragma", "clang", "diagnostic"});
    if (is_contained({"if", "ifdef", "ifndef"}, Name)) {
      ++Depth;
    } else if (Name == "endif") {
      --Depth;
    } else if (Name == "include") {
      Includes = true;
      UsesFolder |= Word != "<";
    } else if (IsDiagnostic) {
      DiagnosticDepth += (D->Words.back() == "push");
      DiagnosticDepth -= (D->Words.back() == "pop");
      Includes |= D->Words.back() == "pop";
    } else if (Name == "pragma" && Word == "once" && Depth == 0) {
      Result.IsPragmaOnce = true;
    } else if (Name == "pragma") {
      if (!is_contained({"push_macro", "pop_macro", "message"}, Word) &&
          !Word.starts_with("nv_diag"))
        return false;
    } else if (Name == "define") {
      // Clang looks for unused macros in the main file alone.
      if (!PP.getDiagnostics().isIgnored(diag::pp_macro_not_used, {}))
        return false;
    } else if (!is_contained({"undef", "else", "elif", "elifdef", "elifndef",
                              "error", "warning"},
                             Name)) {
      return false;
    }
    MacroHasLookup |= Name == "define" && D->Text.contains("__has_");
    UsesFolder |= Name.contains("if") && Name != "endif" &&
                  (MacroHasLookup || D->Text.contains("__has_"));
    if (Depth <= 0)
      break;
  }
  if (!D || Depth < 0)
    return false;
  Result.Text.assign(First.Lines.begin(), D->Lines.end());
  Result.MayEndLayer = Includes && DiagnosticDepth == 0;
  if (!UsesFolder)
    Result.Folder.clear();
  return true;
}

/// Adds the start of a conditional that has code in it. The step compiles only
/// if the branch with that code is the one taken.
bool Scanner::addOpening(const Directive &If, StringRef Source,
                         DirectiveReader &Reader, PreambleStep &Result) {
  if (!If.name().starts_with("if"))
    return false;
  auto EndOf = [&](const Directive &D) {
    return D.Lines.end() - Source.begin();
  };
  Reader.seek(Result.Offset = EndOf(If));
  int Depth = 0;
  while (std::optional<Directive> D = Reader.next()) {
    if (!Depth && D->name() == "else") {
      Result.OpensElse = true;
      Result.Offset = EndOf(*D);
    } else if (!Depth &&
               (D->name() == "endif" || D->name().starts_with("elif"))) {
      return false;
    }
    Depth += D->name().starts_with("if") - (D->name() == "endif");
  }
  Reader.seek(Result.Offset);
  StringRef Refusal = "\n#error an #if around them is false";
  Result.Text =
      (If.Lines +
       (Result.OpensElse ? Refusal + "\n#else" : "\n#else" + Refusal) +
       "\n#endif")
          .str();
  Result.OpensAt = If.Words.front().begin() - Source.begin();
  if (!MacroHasLookup && !If.Text.contains("__has_"))
    Result.Folder.clear();
  return true;
}

void Scanner::scanSource() {
  const SourceManager &SM = PP.getSourceManager();
  OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getMainFileID());
  if (!File)
    return;
  Open.push_back(*File);
  StringRef Source = SM.getBufferData(SM.getMainFileID());
  DirectiveReader Reader(Source, PP.getLangOpts());
  addSteps(*File, Source, Reader);
  Reader.seek(Into.Steps.back().IsFromFlag ? 0 : Into.Steps.back().Offset);
  if (std::optional<unsigned> Line =
          Source.substr(Reader.offset()).contains("include")
              ? Reader.findInclude()
              : std::nullopt)
    Into.LateInclude = {File->getName().str(), *Line};
}

void Scanner::addSteps(FileEntryRef File, StringRef Source,
                       DirectiveReader &Reader) {
  StringRef Folder = folderBeside(Files, File, Into.Language).getName();
  // Clang looks for unused constants in the main file alone.
  size_t LastInclude =
      PP.getDiagnostics().isIgnored(diag::warn_unused_const_variable, {})
          ? Source.rfind("#include") + 1
          : 0;
  auto Next = [&] {
    std::optional<Directive> D = Reader.next();
    return D || Reader.offset() >= LastInclude ? D : Reader.nextCode();
  };
  while (std::optional<Directive> D = Next()) {
    std::vector<Place> Here = {{File.getName().str(), D->Line}};
    if (D->Words.empty()) {
      PreambleStep &Code = Into.Steps.emplace_back();
      Code.IsCode = true;
      Code.Text = D->Text;
      Code.Places = std::move(Here);
      Code.Offset = D->Text.end() - Source.begin();
      continue;
    }
    if (!D->includedName().empty()) {
      addInclude(*D, std::move(Here), Folder);
      Into.Steps.back().Offset = D->Text.end() - Source.begin();
      continue;
    }
    PreambleStep New;
    New.Places = std::move(Here);
    New.Folder = Folder;
    int DepthBefore = DiagnosticDepth;
    if (addVerbatim(*D, Reader, New))
      New.Offset = D->Lines.begin() - Source.begin() + New.Text.size();
    else if (addOpening(*D, Source, Reader, New))
      DiagnosticDepth = DepthBefore;
    else
      return;
    Into.Steps.push_back(std::move(New));
  }
}

std::optional<Preamble> Preamble::scan(Preprocessor &PP,
                                       const Dialect &Language) {
  StringRef Predefines = PP.getPredefines();
  size_t Split = Predefines.find(CommandLineMarker);
  Preamble Result;
  Result.Language = Language;
  Result.Builtins = Predefines.substr(0, Split);
  Result.FlagLines = Predefines.substr(Split);
  Result.FlagsLine =
      StringRef(Result.Builtins).rsplit("\"<built-in>\"").second.count('\n');
  Scanner S(PP, Result);
  if (!S.scanFlags())
    return std::nullopt;
  S.scanSource();
  return Result;
}

std::vector<const PreambleStep *> Preamble::stepsToRun(unsigned Begin,
                                                       unsigned End) const {
  std::vector<const PreambleStep *> Result;
  for (const PreambleStep &S : ArrayRef(Steps).slice(Begin, End - Begin))
    if (!S.IsRedundant && S.Includer.value_or(End) >= End)
      Result.push_back(&S);
  return Result;
}

} // namespace ptxlower
