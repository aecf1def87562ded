//===- Texture.h - What a texture or surface object stands for ------------===//

#ifndef PTXLOWER_PTXSIM_TEXTURE_H
#define PTXLOWER_PTXSIM_TEXTURE_H

#include "Machine.h"

namespace ptxsim {

/// A CUDA array, or linear memory that is seen as one. Layers and the faces of
/// a cube count as depth, and no size is 0.
struct Image {
  char *Data = nullptr;
  Dimensions Size = {1, 1, 1};
  uint64_t Pitch = 0;
  Type Channel;
  unsigned Channels = 1;

  uint64_t texelBytes() const { return uint64_t(Channels) * Channel.bytes(); }
  char *row(uint64_t Y, uint64_t Z) const {
    return Data + (Z * Size[1] + Y) * Pitch;
  }
};

struct Texture : Image {
  /// In the order of both APIs.
  enum Addressing : uint8_t { Wrap, Clamp, Mirror, Border };

  std::array<Addressing, 3> Outside = {Border, Border, Border};
  std::array<float, 4> BorderColor = {};
  bool HasNormalizedCoordinates = false;
  bool NormalizesValues = false;
  bool Interpolates = false;
};

/// By their handles. A surface uses only the image.
std::map<uint64_t, Texture> &textures();

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_TEXTURE_H
