//===- Memory.cpp - The state spaces, and the checks on each access -------===//

#include "Fault.h"
#include "Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxsim {

Memory &memory() {
  // A program frees memory from its static destructors.
  static auto *Shared = new Memory;
  return *Shared;
}

char *Memory::allocate(uint64_t Bytes, Space Home, uint64_t Alignment) {
  // Mapped pages lie far above every shared and local address, so a pointer to
  // the wrong state space always faults. The heap of a program that is not
  // position-independent may start among those addresses.
  // The spare bytes keep an overrun out of the next region.
  std::error_code Error;
  sys::MemoryBlock Pages;
  if (Bytes >> 36 == 0)
    Pages = sys::Memory::allocateMappedMemory(
        Bytes + Alignment + 256, nullptr,
        sys::Memory::MF_READ | sys::Memory::MF_WRITE, Error);
  if (!Pages.base())
    fail(Status::OutOfMemory, "cannot allocate " + Twine(Bytes) + " bytes");
  auto Base = reinterpret_cast<uint64_t>(Pages.base());
  uint64_t Address = alignTo(Base, Alignment);
  Regions[Address] = {Address, Bytes, Home, Pages};
  return static_cast<char *>(Pages.base()) + (Address - Base);
}

void Memory::adopt(const void *Begin, uint64_t Bytes, Space Home) {
  auto Address = reinterpret_cast<uint64_t>(Begin);
  Regions[Address] = {Address, Bytes, Home, {}};
}

bool Memory::release(const void *Begin) {
  auto Found = Regions.find(reinterpret_cast<uint64_t>(Begin));
  if (Found == Regions.end())
    return false;
  std::ignore = sys::Memory::releaseMappedMemory(Found->second.Pages);
  Regions.erase(Found);
  Last = {};
  return true;
}

const Memory::Region *Memory::find(uint64_t Address, uint64_t Bytes) {
  if (Last.Begin && Last.holds(Address, Bytes))
    return &Last;
  auto After = Regions.upper_bound(Address);
  if (After == Regions.begin() ||
      !std::prev(After)->second.holds(Address, Bytes))
    return nullptr;
  Last = std::prev(After)->second;
  return &Last;
}

Space spaceOf(uint64_t Generic) {
  if (Generic >> 32 == SharedWindow >> 32)
    return Space::Cluster;
  return Generic >> 32 == LocalWindow >> 32 ? Space::Local : Space::Global;
}

[[noreturn]] static void reject(Status Code, uint64_t Address, uint64_t Bytes,
                                const Twine &Why) {
  fail(Code, "an access of " + Twine(Bytes) + " bytes at 0x" +
                 utohexstr(Address, /*LowerCase=*/true) + " is " + Why);
}

Block &Thread::ownerOf(uint64_t SharedAddress) const {
  uint64_t Tag = SharedAddress >> RankShift;
  if (Tag > Home->Group->Blocks.size())
    reject(Status::InvalidAddressSpace, SharedAddress, 1,
           "not in shared memory");
  return Tag ? Home->Group->Blocks[Tag - 1] : *Home;
}

static char *within(std::vector<char> &Bytes, uint64_t Offset, uint64_t Size,
                    StringRef Name) {
  if (Offset > Bytes.size() || Size > Bytes.size() - Offset)
    reject(Status::IllegalAddress, Offset, Size, "outside " + Name + " memory");
  return Bytes.data() + Offset;
}

char *Thread::access(Space Named, uint64_t Address, uint64_t Bytes,
                     uint64_t Alignment, bool Writes) {
  if (Address & (Alignment - 1))
    reject(Status::MisalignedAddress, Address, Bytes, "misaligned");
  Run->Progress += Writes;
  Space Window = spaceOf(Address);
  if (Window != Space::Global && Named != Space::Generic)
    reject(Status::InvalidAddressSpace, Address, Bytes,
           "generic, but the instruction names a state space");
  if (Window != Space::Global)
    return access(Window, static_cast<uint32_t>(Address), Bytes, 1, Writes);

  if (Named == Space::Shared || Named == Space::Cluster) {
    // A 32-bit address may have wrapped around in the sum with its offset.
    if (Address >> 32 == 1 || Address >> 32 == UINT32_MAX)
      Address = static_cast<uint32_t>(Address);
    Block &Owner = ownerOf(Address);
    if (Named == Space::Shared && &Owner != Home)
      reject(Status::InvalidAddressSpace, Address, Bytes,
             "in the shared memory of another block");
    if (&Owner != Home && Writes && !Owner.Alive)
      reject(Status::IllegalAddress, Address, Bytes,
             "in a block that has exited");
    return within(Owner.Shared, Address % (1 << RankShift), Bytes, "shared");
  }
  // A device function has its parameters on the stack; no allocation is so low.
  if (Named == Space::Local ||
      (Named == Space::Param && Address < Stack.size()))
    return within(Stack, Address, Bytes, "local");

  const Memory::Region *Found = memory().find(Address, Bytes);
  if (!Found)
    reject(Status::IllegalAddress, Address, Bytes, "outside every allocation");
  if ((Named != Space::Generic && Named != Found->Home) ||
      (Writes && Found->Home != Space::Global))
    reject(Status::InvalidAddressSpace, Address, Bytes,
           "in the wrong state space");
  return reinterpret_cast<char *>(Address); // NOLINT(performance-no-int-to-ptr)
}

} // namespace ptxsim
