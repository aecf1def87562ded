//===- SpecialRegisters.cpp - %tid and the other special registers --------===//

#include "Machine.h"

using namespace llvm;

namespace ptxsim {
namespace {

struct Special {
  StringRef Name;
  bool HasAxes;
  uint64_t (*Read)(const Thread &, unsigned Axis);
};

} // namespace

static uint64_t component(uint64_t Index, Dimensions Size, unsigned Axis) {
  for (unsigned Lower = 0; Lower < Axis; ++Lower)
    Index /= Size[Lower];
  return Index % Size[Axis];
}

#define VECTOR(NAME, VALUE)                                                    \
  {NAME, true, [](const Thread &T, unsigned A) -> uint64_t { return VALUE; }}
#define SCALAR(NAME, VALUE)                                                    \
  {NAME, false, []([[maybe_unused]] const Thread &T, unsigned) -> uint64_t {   \
     return VALUE;                                                             \
   }}

static const Special Specials[] = {
    VECTOR("%tid", component(T.Index, T.Run->Threads, A)),
    VECTOR("%ntid", T.Run->Threads[A]),
    VECTOR("%ctaid", T.Home->Position[A]),
    VECTOR("%nctaid", T.Run->Grid[A]),
    VECTOR("%clusterid", T.Home->Group->Position[A]),
    VECTOR("%nclusterid", T.Run->Grid[A] / T.Run->ClusterSize[A]),
    VECTOR("%cluster_ctaid", component(T.Home->Rank, T.Run->ClusterSize, A)),
    VECTOR("%cluster_nctaid", T.Run->ClusterSize[A]),
    SCALAR("%cluster_ctarank", T.Home->Rank),
    SCALAR("%cluster_nctarank", volume(T.Run->ClusterSize)),
    SCALAR("%is_explicit_cluster", T.Run->HasExplicitCluster),
    SCALAR("%laneid", T.lane()),
    SCALAR("%warpid", T.Index / WarpSize),
    SCALAR("%nwarpid", 64),
    SCALAR("%smid", 0),
    SCALAR("%nsmid", 1),
    SCALAR("%lanemask_eq", 1U << T.lane()),
    SCALAR("%lanemask_lt", (1U << T.lane()) - 1),
    SCALAR("%lanemask_le", (2U << T.lane()) - 1),
    SCALAR("%lanemask_ge", ~0U << T.lane()),
    SCALAR("%lanemask_gt", ~1U << T.lane()),
    SCALAR("%envreg1", T.Run->Workspace >> 32),
    SCALAR("%envreg2", static_cast<uint32_t>(T.Run->Workspace)),
    SCALAR("%gridid", 1),
    SCALAR("%dynamic_smem_size", T.Run->DynamicSharedBytes),
    SCALAR("%total_smem_size", T.Run->SharedBytes)};

std::optional<unsigned> findSpecialRegister(StringRef Name) {
  auto [Stem, Axis] = Name.split('.');
  size_t Index = Axis.empty() ? 0 : StringRef("xyz").find(Axis);
  for (auto [Number, S] : enumerate(Specials))
    if (S.Name == Stem && Axis.size() == S.HasAxes && Index < 3)
      return Number * 3 + Index;
  return std::nullopt;
}

uint64_t readSpecialRegister(unsigned Number, const Thread &T) {
  return Specials[Number / 3].Read(T, Number % 3);
}

} // namespace ptxsim
