//===- Dependency.cpp - One fact about a file that a layer rests on -------===//

#include "Cache/Dependency.h"
#include "llvm/ADT/StableHashing.h"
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

uint64_t stampOf(StringRef Path) {
  struct stat Status = {};
  return stat(Path.str().c_str(), &Status) == 0
             ? trustedStamp(Status, currentTime())
             : 0;
}

void Dependency::recordContents(StringRef Contents, int64_t ReadAfter) {
  What = Kind::Contents;
  Hash = xxh3_64bits(Contents);
  struct stat Status = {};
  Stamp =
      stat(Path.c_str(), &Status) == 0 ? trustedStamp(Status, ReadAfter) : 0;
}

void Dependency::recordTarget(vfs::FileSystem *Memory) {
  What = Kind::Target;
  State Now = inspect(Memory);
  Hash = Now.Hash;
  Stamp = Now.Stamp;
}

Dependency::State Dependency::inspect(vfs::FileSystem *Memory) const {
  bool InMemory = Memory && Memory->exists(Path);
  struct stat Status = {};
  bool SeesFolders = What == Kind::Absent || What == Kind::Folder;
  if (!InMemory && stat(Path.c_str(), &Status) != 0)
    return {SeesFolders ? Kind::Absent : Kind::Missing, 0, 0};
  if (S_ISDIR(Status.st_mode))
    return {SeesFolders ? Kind::Folder : Kind::Missing, 0, 0};
  uint64_t Node =
      InMemory ? 0 : stable_hash_combine(Status.st_dev, Status.st_ino) >> 1 | 1;
  if (What != Kind::Contents && What != Kind::Target)
    return {Kind::Present, 0, 0, Node};
  if (!InMemory && Stamp == stampOf(Status))
    return {What, Hash, Stamp, Node};
  // What is read from a pipe is lost to the compile.
  if (!InMemory && !S_ISREG(Status.st_mode))
    return {Kind::Present, 0, 0, Node};

  uint64_t NewStamp = InMemory ? 0 : trustedStamp(Status, currentTime());
  auto Contents = (InMemory ? Memory : vfs::getRealFileSystem().get())
                      ->getBufferForFile(Path, /*FileSize=*/-1,
                                         /*RequiresNullTerminator=*/false);
  if (!Contents)
    return {Kind::Present, 0, 0};
  uint64_t Now = xxh3_64bits((*Contents)->getBuffer());
  if (SmallString<256> Real;
      What == Kind::Target && !InMemory && !sys::fs::real_path(Path, Real))
    Now ^= xxh3_64bits(Real);
  return {What, Now, NewStamp, Node};
}

} // namespace ptxlower
