//===- ToolchainHeaders.cpp - Headers that are written for clang ----------===//

#include "Dialect/ToolchainHeaders.h"
#include "Dialect/Folders.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"

using namespace clang;

namespace ptxlower {

ToolchainHeaders::ToolchainHeaders(Preprocessor &PP)
    : SM(PP.getSourceManager()) {
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  std::string Own = Search.getHeaderSearchOpts().ResourceDir + "/include";
  // The C++ library lies between clang's wrappers of it and its other headers.
  bool IsLibrary = false;
  for (const DirectoryLookup &Folder : Search.search_dir_range()) {
    StringRef Name = Folder.getName();
    IsLibrary |= Name.ends_with("/cuda_wrappers");
    if (IsLibrary || Name == Own || Name == NVRTCHeaderFolder.drop_back() ||
        isToolkitFolder(PP.getFileManager(), Name))
      Folders.push_back(Name.str() + "/");
    IsLibrary &= Name != Own;
  }
}

bool ToolchainHeaders::hold(SourceLocation Place) {
  if (!SM.isInSystemHeader(Place))
    return false;
  FileID ID = SM.getFileID(SM.getExpansionLoc(Place));
  auto [Known, IsNew] = Answers.try_emplace(ID);
  // The embedded headers are no files.
  if (OptionalFileEntryRef File; IsNew)
    Known->second = !(File = SM.getFileEntryRefForID(ID)) ||
                    any_of(Folders, [&](StringRef Folder) {
                      return File->getName().starts_with(Folder);
                    });
  return Known->second;
}

} // namespace ptxlower
