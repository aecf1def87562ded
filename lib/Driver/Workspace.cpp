//===- Workspace.cpp - The intermediate files of one command --------------===//

#include "Driver/Workspace.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {

static std::string temporaryName() {
  SmallString<32> Name;
  sys::fs::createUniquePath("ptxlower-%%%%%%%%%%%%", Name,
                            /*MakeAbsolute=*/false);
  SmallString<128> Path;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
  sys::path::append(Path, Name);
  return Path.str().str();
}

Workspace::Workspace(const std::optional<std::string> &Kept, bool InMemory)
    : Folder(Kept ? *Kept : temporaryName()), IsKept(Kept), InMemory(InMemory) {
}

Workspace::~Workspace() {
  if (OwnsFolder)
    std::ignore = sys::fs::remove_directories(Folder);
  for (const std::string &Path : Elsewhere)
    std::ignore = sys::fs::remove(Path);
}

std::string Workspace::path(const Twine &Name) {
  if (!InMemory)
    return pathOnDisk(Name);
  return Memory.try_emplace((Folder + "/" + Name).str()).first->getKey().str();
}

std::string Workspace::pathOnDisk(const Twine &Name) {
  NeedsFolder = true;
  return (Folder + "/" + Name).str();
}

std::string Workspace::beside(StringRef Output) {
  return Elsewhere.emplace_back(temporaryBeside(Output));
}

Error Workspace::create() {
  if (!NeedsFolder)
    return Error::success();
  if (std::error_code Code =
          IsKept ? sys::fs::create_directories(Folder)
                 : sys::fs::create_directory(Folder, /*IgnoreExisting=*/false,
                                             sys::fs::owner_all))
    return createStringError("cannot make the folder '" + Folder +
                             "' for intermediate files: " + Code.message());
  OwnsFolder = !IsKept;
  return Error::success();
}

Expected<std::string> Workspace::read(StringRef Path) const {
  if (auto Found = Memory.find(Path); Found != Memory.end())
    return Found->second;
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return (*File)->getBuffer().str();
}

Error Workspace::write(StringRef Path, std::string Contents) {
  if (!Memory.contains(Path))
    return writeOutput(Path, Contents);
  Memory[Path] = std::move(Contents);
  return Error::success();
}

} // namespace ptxlower
