//===- CacheEntry.cpp - A precompiled header and what it was made from ----===//

#include "Driver/CacheEntry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <chrono>
#include <sys/stat.h>

using namespace llvm;

namespace ptxlower {

static constexpr int64_t Second = 1'000'000'000;

int64_t currentTime() {
  return std::chrono::nanoseconds(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

static int64_t changeTime(const struct stat &Status) {
  return Status.st_ctim.tv_sec * Second + Status.st_ctim.tv_nsec;
}

// LLVM's file_status has no change time.
static uint64_t stampOf(const struct stat &Status) {
  std::array<uint64_t, 4> Fields = {Status.st_dev, Status.st_ino,
                                    static_cast<uint64_t>(Status.st_size),
                                    static_cast<uint64_t>(changeTime(Status))};
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Fields.data()),
                              sizeof(Fields))) |
         1;
}

/// An edit within the same tick of the file system's clock would keep the
/// stamp, so a stamp counts only for a file that was older when it was read.
static uint64_t trustedStamp(const struct stat &Status, int64_t ReadAfter) {
  int64_t Tick = Status.st_ctim.tv_nsec ? Second / 50 : 2 * Second;
  return changeTime(Status) + Tick < ReadAfter ? stampOf(Status) : 0;
}

void Dependency::recordContents(StringRef Contents, int64_t ReadAfter) {
  Kind = PathKind::Contents;
  Hash = xxh3_64bits(Contents);
  struct stat Status = {};
  Stamp =
      stat(Path.c_str(), &Status) == 0 ? trustedStamp(Status, ReadAfter) : 0;
}

static bool statFolder(StringRef Folder, struct stat &Status) {
  return stat(Folder.empty() ? "." : Folder.str().c_str(), &Status) == 0;
}

void Dependency::recordAbsence(int64_t SoughtAfter) {
  struct stat Status = {};
  StringRef Folder = Path;
  // lstat finds a dangling link, whose target may appear anywhere.
  while (!Folder.empty() && lstat(Folder.str().c_str(), &Status) != 0) {
    if (errno != ENOENT)
      return;
    Folder = sys::path::parent_path(Folder);
  }
  FolderLength = Folder.size();
  if (FolderLength < Path.size() && statFolder(Folder, Status))
    Stamp = trustedStamp(Status, SoughtAfter);
}

uint64_t DependencyChecker::folderStamp(StringRef Folder) {
  auto [Known, IsNew] = FolderStamps.try_emplace(Folder);
  if (struct stat Status = {}; IsNew && statFolder(Folder, Status))
    Known->second = stampOf(Status);
  return Known->second;
}

DependencyChecker::Verdict DependencyChecker::check(const Dependency &D,
                                                    uint64_t &NewStamp) {
  if (D.Kind == PathKind::Missing && D.Stamp &&
      D.Stamp == folderStamp(StringRef(D.Path).take_front(D.FolderLength)))
    return Verdict::Holds;

  struct stat Status = {};
  PathKind Found = PathKind::Missing;
  if (stat(D.Path.c_str(), &Status) == 0)
    Found = S_ISDIR(Status.st_mode) ? PathKind::Folder : PathKind::File;
  if (D.Kind != PathKind::Contents || Found != PathKind::File)
    return Found == D.Kind ? Verdict::Holds : Verdict::Broken;
  if (D.Stamp == stampOf(Status))
    return Verdict::Holds;

  NewStamp = trustedStamp(Status, currentTime());
  auto Contents = MemoryBuffer::getFile(D.Path, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/false);
  if (!Contents || xxh3_64bits((*Contents)->getBuffer()) != D.Hash)
    return Verdict::Broken;
  return NewStamp ? Verdict::Restamped : Verdict::Holds;
}

std::string serializeDependencies(ArrayRef<Dependency> Dependencies) {
  std::string Manifest(sizeof(uint64_t), 0);
  raw_string_ostream OS(Manifest);
  support::endian::Writer Writer(OS, endianness::little);
  for (const Dependency &D : Dependencies) {
    OS << D.Path << '\0' << static_cast<char>(D.Kind);
    Writer.write(ArrayRef{D.Hash, D.Stamp});
    Writer.write(D.FolderLength);
  }
  support::endian::write64le(
      Manifest.data(),
      xxh3_64bits(StringRef(Manifest).drop_front(sizeof(uint64_t))));
  return Manifest;
}

std::optional<std::vector<Dependency>> parseDependencies(StringRef Manifest) {
  DataExtractor Data(Manifest, /*IsLittleEndian=*/true, /*AddressSize=*/0);
  uint64_t Offset = 0;
  if (Data.getU64(&Offset) != xxh3_64bits(Manifest.substr(sizeof(uint64_t))))
    return std::nullopt;
  std::vector<Dependency> Dependencies;
  while (Offset < Manifest.size())
    Dependencies.push_back({Data.getCStrRef(&Offset).str(),
                            static_cast<PathKind>(Data.getU8(&Offset)),
                            Data.getU64(&Offset), Data.getU64(&Offset),
                            Data.getU32(&Offset)});
  return Dependencies;
}

} // namespace ptxlower
