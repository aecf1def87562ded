//===- HeaderLookup.cpp - Finds headers as NVRTC does ---------------------===//

#include "Frontend/HeaderLookup.h"
#include "Dialect/Folders.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ptxlower {
namespace {

class Lookup : public PPCallbacks {
public:
  Lookup(Preprocessor &PP, Dialect Language)
      : PP(PP), Language(std::move(Language)) {}

  void LexedFileChanged(FileID Entered, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    // A client's header must not take the place of one of the prelude's.
    if (!HasNames && isPastNVRTCPrelude(PP))
      addNames();
    OptionalFileEntryRef File =
        PP.getSourceManager().getFileEntryRefForID(Entered);
    if (!File ||
        (isSystem(Kind) && !File->getName().starts_with(MemoryHeaderFolder)))
      return;
    // Clang has no switch for this, but takes the folder from the file's entry.
    const_cast<FileEntryRef::MapEntry &>(File->getMapEntry()).second->Dir =
        folderBeside(PP.getFileManager(), *File, Language);
  }

private:
  void addNames() {
    HasNames = true;
    HeaderSearch &Search = PP.getHeaderSearchInfo();
    for (const auto &[Name, Path] : Language.NamedHeaders) {
      Search.AddIncludeAlias(("\"" + Name + "\"").str(), Path);
      if (Path != MemoryHeaderFolder.str() + Name.str())
        Search.AddIncludeAlias(("<" + Name + ">").str(), Path);
    }
  }

  Preprocessor &PP;
  Dialect Language;
  bool HasNames = false;
};

} // namespace

DirectoryEntryRef folderBeside(FileManager &Files, FileEntryRef File,
                               const Dialect &Language) {
  StringRef Name = File.getName();
  OptionalDirectoryEntryRef Folder;
  if (!Language.SearchesBesideSource)
    Folder = Files.getOptionalDirectoryRef(NVRTCHeaderFolder.str() + "nowhere");
  else if (Language.Of == Dialect::NVRTC &&
           Name.consume_front(MemoryHeaderFolder))
    Folder =
        Files.getOptionalDirectoryRef(llvm::sys::path::has_parent_path(Name)
                                          ? llvm::sys::path::parent_path(Name)
                                          : ".");
  return Folder.value_or(File.getDir());
}

void findHeadersAsNVRTC(Preprocessor &PP, const Dialect &Language) {
  if (Language.Of == Dialect::NVRTC)
    PP.addPPCallbacks(std::make_unique<Lookup>(PP, Language));
}

} // namespace ptxlower
