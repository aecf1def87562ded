//===- Index.h - The counters, sightings and locks of a cache folder ------===//

#ifndef PTXLOWER_CACHE_INDEX_H
#define PTXLOWER_CACHE_INDEX_H

#include "llvm/ADT/StringRef.h"

namespace ptxlower {

/// One small file of 64-bit cells. Its locks belong to this object, so they
/// hold between threads too, and end with a process that is killed. LLVM's
/// LockFileManager would install signal handlers in the host of the library.
class Index {
public:
  static constexpr size_t SightingCells = 1 << 15;

  explicit Index(llvm::StringRef Folder);
  ~Index();
  Index(const Index &) = delete;
  Index &operator=(const Index &) = delete;

  /// If false, the functions below do nothing.
  explicit operator bool() const { return Descriptor >= 0; }

  /// For adding and removing files.
  bool lockFolder() const;
  void lockKey(uint64_t Hash) const;

  uint64_t counter(size_t Number) const;
  void increment(size_t Number) const;
  /// At least the size of the folder's files, or 0. Lock the folder first.
  uint64_t bytes() const;
  void setBytes(uint64_t Bytes) const;
  uint64_t exchangeSighting(size_t Cell, uint64_t Mark) const;
  void reset() const;

private:
  bool lock(uint64_t Byte, unsigned PatienceInSeconds) const;
  uint64_t read(size_t Cell) const;
  void write(size_t Cell, uint64_t Value) const;

  int Descriptor;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_INDEX_H
