//===- TensorMap.h - What cuTensorMapEncodeTiled writes -------------------===//

#ifndef PTXLOWER_PTXSIM_TENSORMAP_H
#define PTXLOWER_PTXSIM_TENSORMAP_H

#include <cstdint>

namespace ptxsim {

/// The 128 bytes are opaque to programs, so the layout is the simulator's own.
struct TensorMap {
  static constexpr uint32_t Signature = 0x70616d54;

  uint32_t Magic;
  uint8_t Rank;
  /// 0, or the span of the swizzle: 32, 64 or 128 bytes.
  uint8_t Swizzle;
  bool FillsWithNaN;
  /// The name of a PTX type.
  char ElementType[5];
  uint64_t Address;
  uint32_t Sizes[5];
  /// In bytes. The first is the size of an element.
  uint64_t Pitches[5];
  uint16_t Box[5];
  uint8_t Steps[5];
};
static_assert(sizeof(TensorMap) <= 128);

/// Exchanges the 16-byte pieces of each row of \p Span bytes, by the row's
/// place in its group of 128-byte lines.
inline uint64_t swizzle(uint64_t SharedAddress, unsigned Span) {
  return Span ? SharedAddress ^ (SharedAddress >> 7 & (Span / 16 - 1)) << 4
              : SharedAddress;
}

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_TENSORMAP_H
