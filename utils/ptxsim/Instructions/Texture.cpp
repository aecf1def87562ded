//===- Texture.cpp - tex, tld4, and the instructions on surfaces ----------===//

#include "Texture.h"
#include "Decoder.h"
#include <cmath>

using namespace llvm;

namespace ptxsim {

std::map<uint64_t, Texture> &textures() {
  static auto *All = new std::map<uint64_t, Texture>;
  return *All;
}

namespace {

using Point = std::array<int64_t, 3>;
using Texel = std::array<double, 4>;

/// The operand [object, {layer, x, y, z}].
struct Place {
  explicit Place(Decoder &D)
      : Shape(D.oneOf({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"})),
        HasLayers(Shape.consume_front("a")),
        Axes(Shape == "cube" ? 2 : Shape.str()[0] - '0') {
    if (Shape.empty())
      D.unknown();
  }
  void read(Decoder &D) {
    At = &D.address();
    if (At->Elements.size() < HasLayers + Axes + (Shape == "cube"))
      fail(Status::IllegalInstruction, "a coordinate is missing");
  }
  uint32_t coordinate(const Thread &Self, int Axis) const {
    return Self.get(At->Elements[HasLayers + Axis]);
  }
  uint32_t layer(const Thread &Self) const {
    return HasLayers ? coordinate(Self, -1) : 0;
  }

  StringRef Shape;
  bool HasLayers;
  unsigned Axes;
  const Operand *At = nullptr;
};

} // namespace

static const Texture &objectAt(const Thread &Self, const Value &Handle) {
  auto Found = textures().find(Self.get(Handle));
  if (Found == textures().end())
    fail(Status::IllegalAddress, "the handle is no texture or surface");
  return Found->second;
}

static Texel fetch(const Texture &T, Point At) {
  for (auto [Index, Size, Mode] : zip(At, T.Size, T.Outside)) {
    int64_t Period = int64_t(Size) * (Mode == Texture::Mirror ? 2 : 1);
    if (Mode == Texture::Border && (Index < 0 || Index >= Size))
      return {T.BorderColor[0], T.BorderColor[1], T.BorderColor[2],
              T.BorderColor[3]};
    if (Mode == Texture::Clamp || !T.HasNormalizedCoordinates)
      Index = std::clamp<int64_t>(Index, 0, Size - 1);
    Index = mod(Index, Period);
    Index = Index < Size ? Index : Period - 1 - Index;
  }
  Texel Result = {};
  const char *Bytes = T.row(At[1], At[2]) + At[0] * T.texelBytes();
  for (size_t I = 0, Step = T.Channel.bytes(); I < T.Channels; ++I) {
    Result[I] = T.Channel.toDouble(loadBits(Bytes + I * Step, Step));
    if (T.NormalizesValues)
      Result[I] = std::max(
          -1.0, Result[I] / static_cast<double>(maxUIntN(
                                T.Channel.Bits - T.Channel.isSigned())));
  }
  return Result;
}

/// Turns a direction into a face of the cube, and a position on it.
static unsigned projectOnCube(std::array<double, 3> &P) {
  unsigned Major = 2;
  for (unsigned Axis : {1, 0})
    if (std::abs(P[Axis]) > std::abs(P[Major]))
      Major = Axis;
  unsigned Face = 2 * Major + (P[Major] < 0);
  const double Across[] = {-P[2], P[2], P[0], P[0], P[0], -P[0]};
  const double Down[] = {-P[1], -P[1], P[2], -P[2], -P[1], -P[1]};
  P = {(Across[Face] / std::abs(P[Major]) + 1) / 2,
       (Down[Face] / std::abs(P[Major]) + 1) / 2, 0};
  return Face;
}

/// \p Gathers is the channel that tld4 takes from four texels.
static Texel sample(const Thread &Self, const Place &Where, Type Coordinate,
                    std::optional<size_t> Gathers) {
  const Texture &T = objectAt(Self, *Where.At);
  bool IsCube = Where.Shape == "cube";
  std::array<double, 3> P = {};
  for (unsigned Axis = 0; Axis < Where.Axes + IsCube; ++Axis)
    P[Axis] = Coordinate.toDouble(Where.coordinate(Self, Axis));
  unsigned Faces = IsCube ? 6 : 1;
  Point Corner = {0, 0,
                  std::min(Where.layer(Self) * Faces, T.Size[2] - Faces) +
                      (IsCube ? projectOnCube(P) : 0)};
  bool Blends = Coordinate.isFloat() && (T.Interpolates || Gathers);
  std::array<double, 3> Weights = {};
  for (unsigned Axis = 0; Axis < Where.Axes; ++Axis) {
    bool Scales =
        IsCube || (Coordinate.isFloat() && T.HasNormalizedCoordinates);
    double X = P[Axis] * (Scales ? T.Size[Axis] : 1) - (Blends ? 0.5 : 0);
    X = std::isnan(X) ? 0 : std::clamp(X, -0x1p40, 0x1p40);
    Corner[Axis] = static_cast<int64_t>(std::floor(X));
    // A weight has eight bits after the point.
    Weights[Axis] = Blends ? std::round((X - std::floor(X)) * 256) / 256 : 0;
  }
  auto Neighbour = [&](unsigned Steps) {
    return fetch(T, {Corner[0] + (Steps & 1), Corner[1] + (Steps >> 1 & 1),
                     Corner[2] + (Steps >> 2)});
  };
  if (Gathers)
    return {Neighbour(2)[*Gathers], Neighbour(3)[*Gathers],
            Neighbour(1)[*Gathers], Neighbour(0)[*Gathers]};
  if (!Blends)
    return Neighbour(0);
  Texel Sum = {};
  for (unsigned Steps = 0; Steps < 1U << Where.Axes; ++Steps) {
    double Share = 1;
    for (auto [Axis, Weight] : enumerate(Weights))
      Share *= Steps >> Axis & 1 ? Weight : 1 - Weight;
    for (auto [Total, Channel] : zip(Sum, Neighbour(Steps)))
      Total += Share * Channel;
  }
  return Sum;
}

static Action decodeSample(Decoder &D) {
  std::optional<size_t> Gathers;
  if (D.name() == "tld4")
    Gathers = StringRef("rgba").find(D.oneOf({"r", "g", "b", "a"}));
  // There is one level of detail, so these operands choose nothing.
  size_t Details = D.take("grad") ? 2 : D.take("level");
  D.take("base");
  Place Where(D);
  D.take("v4");
  Type Result = D.type();
  Type Coordinate = D.type();
  std::vector<Value> Values = D.destinations();
  if (Values.size() != 4 && Values.size() != 5)
    D.unknown();
  Where.read(D);
  while (Details--)
    D.operand();
  return [=](Thread &Self) {
    const Texture &T = objectAt(Self, *Where.At);
    // The instruction's type converts nothing.
    Type Stored = T.NormalizesValues || T.Channel.isFloat()
                      ? *Type::parse(Result.Bits == 16 ? "f16" : "f32")
                      : Type{T.Channel.Kind, 32};
    for (auto [To, Channel] :
         zip(Values, sample(Self, Where, Coordinate, Gathers)))
      Self.set(To, Stored.fromDouble(Channel));
    // All of the memory is resident.
    if (Values.size() == 5)
      Self.set(Values.back(), 1);
  };
}

/// Null if the access is to be dropped. The first coordinate counts bytes.
static char *inSurface(const Thread &Self, const Place &Where, int64_t Bytes,
                       StringRef Outside) {
  const Image &S = objectAt(Self, *Where.At);
  Point At = {0, 0, Where.layer(Self)};
  for (unsigned Axis = 0; Axis < Where.Axes; ++Axis)
    At[Axis] = static_cast<int32_t>(Where.coordinate(Self, Axis));
  if (At[0] % Bytes)
    fail(Status::MisalignedAddress, "the surface's coordinate is misaligned");
  Point Last = {static_cast<int64_t>(S.Size[0] * S.texelBytes()) - Bytes,
                S.Size[1] - 1, S.Size[2] - 1};
  for (auto [Index, Limit] : zip(At, Last)) {
    if (Index >= 0 && Index <= Limit)
      continue;
    if (Outside == "zero")
      return nullptr;
    if (Outside != "clamp" || Limit < 0)
      fail(Status::IllegalAddress, "the access is outside the surface");
    Index = std::clamp<int64_t>(Index, 0, Limit);
  }
  return S.row(At[1], At[2]) + At[0];
}

static Action decodeSurface(Decoder &D) {
  if (!D.take("b"))
    D.unknown();
  StringRef Operation = D.oneOf({"add", "min", "max", "and", "or"});
  Place Where(D);
  D.skipCacheHints();
  unsigned Count = D.vectorSize();
  Type T = D.type();
  StringRef Outside = D.oneOf({"trap", "clamp", "zero"});
  bool Loads = D.name() == "suld";
  std::vector<Value> Values =
      Loads ? D.destinations(Count) : std::vector<Value>();
  Where.read(D);
  if (!Loads)
    Values = D.sources(T, Count);
  Reduction Combine =
      decodeReduction(Operation.empty() ? "exch" : Operation, T);
  return [=, Size = T.bytes()](Thread &Self) {
    char *Bytes = inSurface(Self, Where, int64_t(Size) * Count, Outside);
    Self.Run->Progress += !Loads;
    for (auto [I, V] : enumerate(Values)) {
      uint64_t Old = Bytes ? loadBits(Bytes + I * Size, Size) : 0;
      if (Loads)
        Self.set(V, Old);
      else if (Bytes)
        storeBits(Bytes + I * Size, Size, Combine(Old, Self.get(V)));
    }
  };
}

static Action decodeQuery(Decoder &D) {
  StringRef Size = D.oneOf({"width", "height", "depth"});
  if (Size.empty() || !D.take("b32"))
    D.unknown();
  Value Result = D.destination();
  return [Result, Handle = Value(D.address()),
          Axis = StringRef("whd").find(Size.front())](Thread &Self) {
    Self.set(Result, objectAt(Self, Handle).Size[Axis]);
  };
}

Action decodeTexture(Decoder &D) {
  if (D.name() == "tex" || D.name() == "tld4")
    return decodeSample(D);
  if (is_contained({"suld", "sust", "sured"}, D.name()))
    return decodeSurface(D);
  return D.name() == "txq" || D.name() == "suq" ? decodeQuery(D) : nullptr;
}

} // namespace ptxsim
