//===- Store.cpp - Keeps layers and results -------------------------------===//

#include "Cache/Store.h"
#include "Cache/Bytes.h"
#include "Cache/Index.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral LayerPrefix = "llvmcache-";
static constexpr StringLiteral ASTSuffix = ".pch";
static constexpr uint64_t MiB = 1 << 20;
/// Kept free for the index, and for a manifest while it is being replaced.
static constexpr uint64_t Reserve = MiB;

StringRef buildID() {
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

Store::Store(bool ShortLived) : ShortLived(ShortLived) {
  SmallString<128> Path(
      sys::Process::GetEnv("PTXLOWER_CACHE_DIR").value_or(""));
  if (Path.empty() && sys::path::cache_directory(Path))
    sys::path::append(Path, "ptxlower");
  // No folder can be made below /dev/null.
  Folder = Path.empty() || sys::fs::make_absolute(Path) ? "/dev/null/ptxlower"
                                                        : Path.str().str();
  uint64_t Limit = 1024;
  to_integer(sys::Process::GetEnv("PTXLOWER_CACHE_SIZE").value_or(""), Limit,
             10);
  MaxBytes = SaturatingMultiply(Limit, MiB);
}

bool Store::createFolder() const {
  return !sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                      sys::fs::owner_all) &&
         sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
}

bool Store::isWorthBuildingFor() const {
  constexpr uint64_t LargeLayer = 64 * MiB;
  bool IsWritable = createFolder();
  ErrorOr<sys::fs::space_info> Space = sys::fs::disk_space(Folder);
  return !ShortLived || (IsWritable && Space && Space->available > LargeLayer);
}

std::string Store::slot(StringRef Key, unsigned Index) const {
  return (Folder + "/" + LayerPrefix + fingerprint((buildID() + Key).str()) +
          "-" + Twine(Index))
      .str();
}

static sys::TimePoint<> lastUse(StringRef Path) {
  Path.consume_back(ASTSuffix);
  sys::fs::file_status Status;
  return sys::fs::status(Path, Status) ? sys::TimePoint<>()
                                       : Status.getLastModificationTime();
}

std::string Store::spareSlot(StringRef Key) {
  std::vector<std::string> Slots;
  for (unsigned I = 0; I < SlotsPerKey; ++I)
    if (!load(Slots.emplace_back(slot(Key, I))))
      return Slots.back();
  return *min_element(
      Slots, [](StringRef A, StringRef B) { return lastUse(A) < lastUse(B); });
}

void Store::touch(const std::string &Slot) const {
  // The file system's own clock is too coarse to tell a chain's layers apart.
  std::array<timespec, 2> Times = {};
  clock_gettime(CLOCK_REALTIME, Times.data());
  Times[1] = Times[0];
  utimensat(AT_FDCWD, Slot.c_str(), Times.data(), 0);
}

LayerRef Store::remember(const std::string &Slot, Layer New) {
  constexpr size_t MaxLayers = 32;
  auto Shared = std::make_shared<const Layer>(std::move(New));
  forget(Slot);
  std::scoped_lock Lock(Mutex);
  Recent.emplace_front(Slot, Shared);
  if (Recent.size() > MaxLayers)
    Recent.pop_back();
  return Shared;
}

void Store::forget(const std::string &Slot) {
  std::scoped_lock Lock(Mutex);
  Recent.remove_if([&](const auto &Pair) { return Pair.first == Slot; });
}

/// Readers see the whole file or none of it.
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

static ErrorOr<std::unique_ptr<MemoryBuffer>> map(const Twine &Path) {
  return MemoryBuffer::getFile(Path, /*IsText=*/false,
                               /*RequiresNullTerminator=*/false);
}

LayerRef Store::load(const std::string &Slot) {
  {
    std::scoped_lock Lock(Mutex);
    auto Found =
        find_if(Recent, [&](const auto &Pair) { return Pair.first == Slot; });
    if (Found != Recent.end()) {
      Recent.splice(Recent.begin(), Recent, Found);
      return Found->second;
    }
  }
  auto Manifest = map(Slot);
  std::optional<Layer> Read =
      Manifest ? Layer::parse((*Manifest)->getBuffer()) : std::nullopt;
  if (!Read)
    return nullptr;
  if (!Read->Refusal.empty())
    return remember(Slot, std::move(*Read));

  // Opened before it is checked, since another process may replace it.
  Read->Stored.Path = Slot + ASTSuffix.str();
  auto AST = map(Read->Stored.Path);
  Dependency::State Now = Read->Stored.inspect(nullptr);
  if (!AST || !Read->Stored.agreesWith(Now))
    return nullptr;
  Read->AST = std::move(*AST);
  if (std::exchange(Read->Stored.Stamp, Now.Stamp) != Now.Stamp)
    return update(Slot, std::move(*Read));
  return remember(Slot, std::move(*Read));
}

LayerRef Store::update(const std::string &Slot, Layer Restamped) {
  if (Index Shared(Folder); Shared.lockFolder() && sys::fs::exists(Slot))
    publish(Slot, Restamped.manifest());
  return remember(Slot, std::move(Restamped));
}

void Store::prove(const std::string &Slot, const Layer &L) {
  if (L.IsProven)
    return;
  Layer Proven = L;
  Proven.IsProven = true;
  update(Slot, std::move(Proven));
}

void Store::drop(const std::string &Slot) {
  LayerRef Old = Slot.empty() ? nullptr : load(Slot);
  if (!Old)
    return;
  Layer New;
  if (Old->Effects.Anchor) {
    New = *Old;
    New.IsProven = false;
  } else {
    New.Conditions = Old->Conditions;
    New.Refusal = Faulty;
    std::ignore = sys::fs::remove(Slot + ASTSuffix);
  }
  update(Slot, std::move(New));
}

/// The files of all layers, whichever version wrote them, with their sizes.
static std::vector<std::pair<std::string, uint64_t>>
listFiles(StringRef Folder) {
  std::vector<std::pair<std::string, uint64_t>> Files;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure))
    if (ErrorOr<sys::fs::basic_file_status> Status = Entry->status();
        Status && sys::path::filename(Entry->path()).starts_with(LayerPrefix))
      Files.emplace_back(Entry->path(), Status->getSize());
  return Files;
}

/// LLVM's pruneCache goes by access times, which most mounts update daily.
void Store::makeRoom(const Index &Locked, uint64_t Bytes,
                     uint64_t Spare) const {
  std::multimap<sys::TimePoint<>, std::pair<std::string, uint64_t>> ByAge;
  for (auto &File : listFiles(Folder)) {
    Bytes += File.second;
    ByAge.emplace(lastUse(File.first), File);
  }
  auto Expired = std::chrono::system_clock::now() - std::chrono::hours(30 * 24);
  for (const auto &[Time, File] : ByAge)
    if ((Bytes + Spare + Reserve > MaxBytes || Time < Expired) &&
        !sys::fs::remove(File.first))
      Bytes -= File.second;
  Locked.setBytes(Bytes);
}

LayerRef Store::save(const std::string &Slot, Layer New, uint64_t BytesBelow) {
  StringRef AST = New.AST ? New.AST->getBuffer() : "";
  New.Stored.Path = Slot + ASTSuffix.str();
  New.Stored.recordContents(AST, /*ReadAfter=*/0);
  std::string Manifest = New.manifest();

  uint64_t Needed = BytesBelow + AST.size() + Manifest.size() + Reserve;
  if (Needed > MaxBytes) {
    // Later compiles are spared the attempt.
    Layer Marker;
    Marker.Conditions = New.Conditions;
    Marker.Refusal = "PTXLOWER_CACHE_SIZE is too small";
    Marker.NeededBytes = Needed;
    Manifest = Marker.manifest();
    AST = "";
  }
  if (Index Shared(Folder); Shared.lockFolder()) {
    makeRoom(Shared, AST.size() + Manifest.size());
    if (AST.empty() || publish(New.Stored.Path, AST))
      publish(Slot, Manifest);
  }
  return remember(Slot, std::move(New));
}

Store::Claim Store::claim(StringRef Key) const {
  auto Shared = std::make_unique<Index>(Folder);
  Shared->lockKey(xxh3_64bits((buildID() + Key).str()));
  return Claim([Held = std::move(Shared)] {});
}

std::vector<bool> Store::sight(ArrayRef<uint64_t> Marks) {
  Index Shared(Folder);
  std::scoped_lock Lock(Mutex);
  std::vector<bool> Seen;
  for (uint64_t Mark : Marks) {
    size_t Cell = Mark % Index::SightingCells;
    if (!Shared)
      Sightings.resize(Index::SightingCells);
    Seen.push_back(Mark == (Shared ? Shared.exchangeSighting(Cell, Mark)
                                   : std::exchange(Sightings[Cell], Mark)));
  }
  return Seen;
}

/// The first line of the file is the hash of the rest.
static std::optional<std::string> noteIn(const std::string &Path) {
  auto File = map(Path);
  auto [Hash, Text] = (File ? (*File)->getBuffer() : "").split('\n');
  return Hash == utohexstr(xxh3_64bits(Text)) ? std::optional(Text.str())
                                              : std::nullopt;
}

std::optional<std::string> Store::readNote(StringRef Kind,
                                           StringRef Key) const {
  std::string Path = slot(Key, 0) + Kind.str();
  std::optional<std::string> Text = isEnabled() ? noteIn(Path) : std::nullopt;
  if (Text)
    touch(Path);
  return Text;
}

void Store::writeNote(StringRef Kind, StringRef Key, StringRef Text) const {
  if (isEnabled() && createFolder())
    publish(slot(Key, 0) + Kind.str(),
            utohexstr(xxh3_64bits(Text)) + "\n" + Text.str());
}

std::optional<std::string> Store::readResult(StringRef Kind,
                                             StringRef Key) const {
  std::optional<std::string> Packed = readNote(Kind, Key);
  if (!Packed)
    return std::nullopt;
  size_t Size = fromBytes<size_t>(*Packed);
  std::string Bytes(Size, 0);
  if (errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(*Packed).drop_front(sizeof(Size)),
          reinterpret_cast<uint8_t *>(Bytes.data()), Size)))
    return std::nullopt;
  return Bytes;
}

void Store::writeResult(StringRef Kind, StringRef Key, StringRef Bytes) const {
  constexpr uint64_t Block = 4096;
  SmallVector<uint8_t, 0> Packed;
  compression::zstd::compress(arrayRefFromStringRef(Bytes), Packed,
                              compression::zstd::BestSpeedCompression);
  uint64_t Needed = Packed.size() + Block;
  if (Needed + Reserve > MaxBytes || !createFolder())
    return;
  Index Shared(Folder);
  if (!Shared.lockFolder())
    return;
  // Listing the folder is slow, so it then makes room for many.
  if (uint64_t Total = Shared.bytes() + Needed;
      Total > Needed && Total + Reserve <= MaxBytes)
    Shared.setBytes(Total);
  else
    makeRoom(Shared, Needed, MaxBytes / 16);
  writeNote(Kind, Key, toBytes(Bytes.size()) + toStringRef(Packed).str());
}

void Store::eraseNote(StringRef Kind, StringRef Key) const {
  std::ignore = sys::fs::remove(slot(Key, 0) + Kind);
}

std::vector<std::string> Store::notes(StringRef Kind) const {
  std::vector<std::string> Texts;
  for (const auto &[Path, Size] : listFiles(Folder))
    if (std::optional<std::string> Text =
            StringRef(Path).ends_with(Kind) ? noteIn(Path) : std::nullopt)
      Texts.push_back(*Text);
  return Texts;
}

void Store::count(Outcome Result) const {
  if (Result == Outcome::Flags)
    createFolder();
  Index(Folder).increment(static_cast<size_t>(Result));
}

void Store::printStatistics(raw_ostream &OS) const {
  uint64_t Bytes = 0;
  uint64_t Layers = 0;
  for (const auto &[Path, Size] : listFiles(Folder)) {
    Bytes += Size;
    Layers += StringRef(Path).ends_with(ASTSuffix);
  }
  Index Shared(Folder);
  uint64_t Hits = Shared.counter(0);
  uint64_t Misses = 0;
  for (size_t I = 1; I < OutcomeNames.size(); ++I)
    Misses += Shared.counter(I);

  OS << "Folder: " << Folder << '\n'
     << formatv("Size:   {0:f1} MiB of {1} MiB, in {2} layers\n",
                static_cast<double>(Bytes) / MiB, MaxBytes / MiB, Layers)
     << formatv("Hits:   {0} of {1}\n", Hits, Hits + Misses)
     << formatv("Misses: {0}\n", Misses);
  for (size_t I = 1; I < OutcomeNames.size(); ++I)
    if (uint64_t Count = Shared.counter(I))
      OS << formatv("  {0,-26} {1}\n", OutcomeNames[I].str() + ":", Count);
}

Error Store::clear() const {
  Index Shared(Folder);
  Shared.lockFolder();
  for (const auto &[Path, Size] : listFiles(Folder))
    if (std::error_code Failure = sys::fs::remove(Path))
      return createFileError(Path, Failure);
  Shared.reset();
  return Error::success();
}

} // namespace ptxlower
