//===- Store.h - Keeps layers and results ---------------------------------===//

#ifndef PTXLOWER_CACHE_STORE_H
#define PTXLOWER_CACHE_STORE_H

#include "Cache/Layer.h"
#include "Cache/Outcome.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include <list>
#include <mutex>

namespace ptxlower {

class Index;

/// The linker's build ID of the binary that holds this code.
llvm::StringRef buildID();

/// A layer is two files: its manifest, and the AST that the manifest has the
/// hash of. So damage to either is just a miss. Layers with one key but other
/// conditions take different slots. Any number of threads and processes may
/// share a folder, and a failure to write costs only speed.
class Store {
public:
  static constexpr unsigned SlotsPerKey = 8;
  static constexpr llvm::StringLiteral Faulty =
      "precompiled, they did not give what their text gives";

  /// Reads PTXLOWER_CACHE_DIR and PTXLOWER_CACHE_SIZE. A process that is not
  /// \p ShortLived gains from layers even if it cannot save them.
  explicit Store(bool ShortLived);

  bool isEnabled() const { return MaxBytes != 0; }
  bool isWorthBuildingFor() const;
  uint64_t limit() const { return MaxBytes; }

  /// Names a slot for the functions below.
  std::string slot(llvm::StringRef Key, unsigned Index) const;
  /// An empty slot of \p Key, or else its least recently used one.
  std::string spareSlot(llvm::StringRef Key);
  LayerRef load(const std::string &Slot);
  /// The next load reads the disk, where another process may have been.
  void forget(const std::string &Slot);
  /// \p BytesBelow is the size of the layers that this one needs.
  LayerRef save(const std::string &Slot, Layer New, uint64_t BytesBelow);
  /// Replaces the manifest alone.
  LayerRef update(const std::string &Slot, Layer Restamped);
  void prove(const std::string &Slot, const Layer &L);
  /// Turns a layer into a refusal, whose reason is Faulty. Every file needs the
  /// prelude, so that only has to be proven again.
  void drop(const std::string &Slot);
  /// Moves a layer to the back of the queue for eviction.
  void touch(const std::string &Slot) const;

  /// Waits until no other compile builds \p Key. The claim ends with the
  /// result.
  using Claim = llvm::scope_exit<llvm::unique_function<void()>>;
  Claim claim(llvm::StringRef Key) const;

  /// Notes each mark, and tells for each whether it had been noted before.
  std::vector<bool> sight(llvm::ArrayRef<uint64_t> Marks);

  /// A note is a short text that is kept and evicted as layers are. \p Kind is
  /// the extension of its file.
  std::optional<std::string> readNote(llvm::StringRef Kind,
                                      llvm::StringRef Key) const;
  void writeNote(llvm::StringRef Kind, llvm::StringRef Key,
                 llvm::StringRef Text) const;
  void eraseNote(llvm::StringRef Kind, llvm::StringRef Key) const;
  std::vector<std::string> notes(llvm::StringRef Kind) const;
  /// A result is a note that may be large. It is compressed, and counts toward
  /// the limit at once.
  std::optional<std::string> readResult(llvm::StringRef Kind,
                                        llvm::StringRef Key) const;
  void writeResult(llvm::StringRef Kind, llvm::StringRef Key,
                   llvm::StringRef Bytes) const;
  const std::string &folder() const { return Folder; }

  void count(Outcome Result) const;
  void printStatistics(llvm::raw_ostream &OS) const;
  llvm::Error clear() const;

private:
  LayerRef remember(const std::string &Slot, Layer New);
  bool createFolder() const;
  void makeRoom(const Index &Locked, uint64_t Bytes, uint64_t Spare = 0) const;

  bool ShortLived;
  std::string Folder;
  uint64_t MaxBytes;
  std::mutex Mutex;
  /// Most recently used first.
  std::list<std::pair<std::string, LayerRef>> Recent;
  /// For want of a writable folder.
  std::vector<uint64_t> Sightings;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_STORE_H
