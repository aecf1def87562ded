//===- SearchPath.cpp - Tells search paths apart by what they find --------===//

#include "Cache/SearchPath.h"
#include "Cache/Dependency.h"
#include "clang/Basic/FileManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace ptxlower {

SearchPath::Listing SearchPath::list(StringRef Folder) const {
  auto Entries = std::make_shared<llvm::StringSet<>>();
  Entries->insert_range(std::array{".", ".."});
  std::error_code Failure;
  for (auto Entry = Search.getFileMgr().getVirtualFileSystem().dir_begin(
           Folder, Failure);
       !Failure && Entry != llvm::vfs::directory_iterator();
       Entry.increment(Failure))
    Entries->insert(llvm::sys::path::filename(Entry->path()));
  bool IsAbsent = Failure == std::errc::no_such_file_or_directory ||
                  Failure == std::errc::not_a_directory;
  return Failure && !IsAbsent ? nullptr : Entries;
}

/// One listing answers for the hundreds of names that a folder lacks. A thread
/// that compiles again keeps those of folders that have not changed.
const llvm::StringSet<> *SearchPath::entriesOf(StringRef Folder) {
  Listing &Entries = Listings[Folder];
  if (Entries)
    return Entries.get();
  static thread_local std::map<uint64_t, Listing> ByStamp;
  if (constexpr size_t MaxKept = 64; ByStamp.size() > MaxKept)
    ByStamp.clear();
  uint64_t Stamp = Memory && Memory->exists(Folder) ? 0 : stampOf(Folder);
  Listing &Kept = ByStamp[Stamp];
  if (!Kept || !Stamp)
    Kept = list(Folder);
  Entries = Kept;
  return Entries.get();
}

std::string SearchPath::identify(StringRef Folder) const {
  SmallString<256> Absolute(Folder);
  Search.getFileMgr().makeAbsolutePath(Absolute);
  return (Folder + Twine('\0') + Absolute + Twine('\0')).str();
}

uint64_t SearchPath::resultFor(ArrayRef<std::string> Names) {
  std::string Result;
  bool IsAngled = false;
  for (auto Lookup = Search.search_dir_begin();
       Lookup != Search.search_dir_end(); ++Lookup) {
    IsAngled |= Lookup == Search.angled_dir_begin();
    StringRef Folder = Lookup->getName();
    const llvm::StringSet<> *Entries = entriesOf(Folder);
    std::string Present;
    for (StringRef Name : Names)
      if ((!Entries || Entries->contains(Name.split('/').first)) &&
          Search.getFileMgr().getOptionalFileRef((Folder + "/" + Name).str()))
        (Present += Name) += '\0';
    if (!Present.empty())
      Result += identify(Folder) + "qa"[IsAngled] +
                std::to_string(Lookup->getDirCharacteristic()) + Present + '\n';
  }
  return llvm::xxh3_64bits(Result);
}

} // namespace ptxlower
