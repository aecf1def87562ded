//===- RuleContext.cpp - What the rules of one compile share --------------===//

#include "Dialect/RuleContext.h"
#include "Dialect/Folders.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace ptxlower {

RuleContext::RuleContext(Sema &S, const Dialect &Language)
    : S(S), Language(Language) {
  const HeaderSearch &Search = S.PP.getHeaderSearchInfo();
  std::string Own = Search.getHeaderSearchOpts().ResourceDir + "/include";
  // The C++ library lies between clang's wrappers of it and its other headers.
  bool IsLibrary = false;
  for (const DirectoryLookup &Folder : Search.search_dir_range()) {
    StringRef Name = Folder.getName();
    IsLibrary |= Name.ends_with("/cuda_wrappers");
    if (IsLibrary || Name == Own || Name == NVRTCHeaderFolder.drop_back() ||
        isToolkitFolder(S.PP.getFileManager(), Name))
      ToolchainFolders.push_back(Name.str() + "/");
    IsLibrary &= Name != Own;
  }
}

/// A filter of diagnostics gives the engine back to the one before it.
RuleContext::~RuleContext() {
  while (!Kept.empty())
    Kept.pop_back();
}

bool RuleContext::isInToolchain(SourceLocation Place) {
  const SourceManager &SM = S.SourceMgr;
  if (!SM.isInSystemHeader(Place))
    return false;
  FileID ID = SM.getFileID(SM.getExpansionLoc(Place));
  auto [Known, IsNew] = IsToolchainFile.try_emplace(ID);
  // The embedded headers are no files.
  if (OptionalFileEntryRef File; IsNew)
    Known->second = !(File = SM.getFileEntryRefForID(ID)) ||
                    any_of(ToolchainFolders, [&](StringRef Folder) {
                      return File->getName().starts_with(Folder);
                    });
  return Known->second;
}

std::optional<Token> tokenAfter(const Sema &S, SourceLocation Place) {
  const SourceManager &SM = S.SourceMgr;
  // Inside a macro, what follows in its definition comes next.
  for (SourceLocation Outer; Place.isMacroID(); Place = Outer) {
    unsigned Length = Lexer::MeasureTokenLength(SM.getSpellingLoc(Place), SM,
                                                S.getLangOpts());
    if (!SM.isAtEndOfImmediateMacroExpansion(
            Place.getLocWithOffset(static_cast<int>(Length)), &Outer))
      Outer = SM.getImmediateSpellingLoc(Place);
  }
  return Lexer::findNextToken(Place, SM, S.getLangOpts());
}

} // namespace ptxlower
