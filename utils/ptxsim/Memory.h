//===- Memory.h - Global and constant memory ------------------------------===//

#ifndef PTXLOWER_PTXSIM_MEMORY_H
#define PTXLOWER_PTXSIM_MEMORY_H

#include "Types.h"
#include "llvm/Support/Memory.h"
#include <map>

namespace ptxsim {

/// A device address is the host's address of the same bytes, so all memory can
/// serve as managed memory. A kernel may touch only what is listed here.
class Memory {
public:
  struct Region {
    uint64_t Begin = 0;
    uint64_t Bytes = 0;
    Space Home = Space::Global;
    /// Empty for memory that belongs to the host.
    llvm::sys::MemoryBlock Pages;

    bool holds(uint64_t Address, uint64_t Size) const {
      return Address - Begin <= Bytes && Size <= Bytes - (Address - Begin);
    }
  };

  /// The bytes are zero.
  char *allocate(uint64_t Bytes, Space Home = Space::Global,
                 uint64_t Alignment = 1);
  /// Lists memory that belongs to the host.
  void adopt(const void *Begin, uint64_t Bytes, Space Home);
  /// Returns false if no region starts there.
  bool release(const void *Begin);
  /// Null unless one region has all of the bytes.
  const Region *find(uint64_t Address, uint64_t Bytes);

private:
  std::map<uint64_t, Region> Regions;
  Region Last;
};

Memory &memory();

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_MEMORY_H
