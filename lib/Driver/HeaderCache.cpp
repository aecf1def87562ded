//===- HeaderCache.cpp - Keeps precompiled headers on disk and in memory --===//

#include "Driver/HeaderCache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <link.h>

using namespace llvm;

namespace ptxlower {

using Verdict = DependencyChecker::Verdict;

/// The linker's build ID of the binary that holds this code.
static StringRef buildID() {
  extern const char BuildIDStart[] asm("__ehdr_start");
  const auto *File = reinterpret_cast<const ElfW(Ehdr) *>(BuildIDStart);
  for (const auto &Segment : ArrayRef(
           reinterpret_cast<const ElfW(Phdr) *>(BuildIDStart + File->e_phoff),
           File->e_phnum)) {
    StringRef Notes =
        Segment.p_type == PT_NOTE
            ? StringRef(BuildIDStart + Segment.p_offset, Segment.p_filesz)
            : "";
    while (Notes.size() >= sizeof(ElfW(Nhdr))) {
      const auto *Note = reinterpret_cast<const ElfW(Nhdr) *>(Notes.data());
      Notes = Notes.substr(sizeof(*Note) + alignTo(Note->n_namesz, 4));
      if (Note->n_type == NT_GNU_BUILD_ID)
        return Notes.take_front(Note->n_descsz);
      Notes = Notes.substr(alignTo(Note->n_descsz, 4));
    }
  }
  return PTXLOWER_VERSION;
}

static std::string digest(StringRef Data) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Data));
  return utohexstr(Hash.high64, /*LowerCase=*/true, 16) +
         utohexstr(Hash.low64, /*LowerCase=*/true, 16);
}

HeaderCache::HeaderCache(bool ShortLived) : ShortLived(ShortLived) {
  SmallString<128> Path(
      sys::Process::GetEnv("PTXLOWER_CACHE_DIR").value_or(""));
  if (Path.empty() && sys::path::cache_directory(Path))
    sys::path::append(Path, "ptxlower");
  if (!Path.empty() && !sys::fs::make_absolute(Path))
    Folder = Path.str();

  uint64_t MiB = 1024;
  to_integer(sys::Process::GetEnv("PTXLOWER_CACHE_SIZE").value_or(""), MiB, 10);
  // To the pruner, 0 would mean no limit.
  MaxBytes = std::max<uint64_t>(SaturatingMultiply<uint64_t>(MiB, 1 << 20), 1);
}

/// Readers see the whole file or none of it. A failure costs only speed.
static bool publish(const std::string &Path, StringRef Contents) {
  int Descriptor = -1;
  SmallString<128> Temporary;
  if (sys::fs::createUniqueFile(Path + ".%%%%%%%%", Descriptor, Temporary))
    return false;
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Contents;
  OS.close();
  bool Published = !OS.has_error() && !sys::fs::rename(Temporary, Path);
  OS.clear_error();
  if (!Published)
    std::ignore = sys::fs::remove(Temporary);
  return Published;
}

std::optional<CacheEntry> HeaderCache::load(const std::string &Name) const {
  auto Manifest = MemoryBuffer::getFile(Name);
  std::optional<std::vector<Dependency>> Dependencies =
      Manifest && !Folder.empty() ? parseDependencies((*Manifest)->getBuffer())
                                  : std::nullopt;
  if (!Dependencies)
    return std::nullopt;

  CacheEntry Entry{nullptr, std::move(*Dependencies)};
  bool HasHeader = !Entry.Dependencies.empty() &&
                   StringRef(Entry.Dependencies.back().Path).starts_with(Name);
  if (HasHeader) {
    // Opened before it is checked, since another process may evict it.
    auto Header =
        MemoryBuffer::getFile(Entry.Dependencies.back().Path, /*IsText=*/false,
                              /*RequiresNullTerminator=*/false);
    if (!Header)
      return std::nullopt;
    Entry.Header = std::move(*Header);
  }
  bool Restamped = false;
  DependencyChecker Checker;
  for (Dependency &D : Entry.Dependencies) {
    Verdict Found = Checker.check(D, D.Stamp);
    if (Found == Verdict::Broken)
      return std::nullopt;
    Restamped |= Found == Verdict::Restamped;
  }
  if (Restamped)
    publish(Name, serializeDependencies(Entry.Dependencies));
  return Entry;
}

bool HeaderCache::isWritable() const {
  return !Folder.empty() &&
         !sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                      sys::fs::owner_all) &&
         sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
}

void HeaderCache::store(const std::string &Name,
                        const CacheEntry &Entry) const {
  std::vector<Dependency> Dependencies = Entry.Dependencies;
  if (Entry.Header) {
    StringRef Contents = Entry.Header->getBuffer();
    Dependency &Header = Dependencies.emplace_back(
        Dependency{Name + "-" + digest(Contents) + ".pch"});
    Header.recordContents(Contents, /*ReadAfter=*/0);
    if (!publish(Header.Path, Contents))
      return;
  }
  publish(Name, serializeDependencies(Dependencies));

  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Folder, Policy);
}

HeaderCache::EntryRef HeaderCache::recall(StringRef Name) {
  std::scoped_lock Lock(Mutex);
  auto Found =
      find_if(Recent, [&](const auto &Pair) { return Pair.first == Name; });
  if (Found == Recent.end())
    return nullptr;
  Recent.splice(Recent.begin(), Recent, Found);
  return Found->second;
}

HeaderCache::EntryRef HeaderCache::remember(StringRef Name, CacheEntry Entry) {
  constexpr size_t MaxEntries = 16;
  auto Shared = std::make_shared<const CacheEntry>(std::move(Entry));
  std::scoped_lock Lock(Mutex);
  Recent.remove_if([&](const auto &Pair) { return Pair.first == Name; });
  Recent.emplace_front(Name, Shared);
  if (Recent.size() > MaxEntries)
    Recent.pop_back();
  return Shared;
}

static bool isStillValid(const CacheEntry &Entry) {
  DependencyChecker Checker;
  return none_of(Entry.Dependencies, [&](const Dependency &D) {
    uint64_t Unused = 0;
    return Checker.check(D, Unused) == Verdict::Broken;
  });
}

std::shared_ptr<const CacheEntry>
HeaderCache::get(StringRef Key, function_ref<CacheEntry()> Build) {
  // LLVM's pruner deletes only files with this prefix.
  std::string Name = Folder + "/llvmcache-" + digest((buildID() + Key).str());
  if (EntryRef Entry = recall(Name); Entry && isStillValid(*Entry))
    return Entry;
  if (std::optional<CacheEntry> Entry = load(Name))
    return remember(Name, std::move(*Entry));

  bool Writable = isWritable();
  if (!Writable && ShortLived)
    return nullptr;
  CacheEntry Entry = Build();
  if (Writable)
    store(Name, Entry);
  return remember(Name, std::move(Entry));
}

} // namespace ptxlower
