//===- later_targets.h - Functions that the target lacks ------------------===//

// nvcc looks a name up only when it instantiates a template, so these may stand
// in one that is not used. The ellipsis lets any overload of the program's win.

#define __PTXLOWER_NEEDS(sm, result, name)                                     \
  __device__ result name(...)                                                  \
      __attribute__((error("'" #name "' needs sm_" #sm)));

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
__PTXLOWER_NEEDS(80, unsigned, __reduce_add_sync)
__PTXLOWER_NEEDS(80, unsigned, __reduce_min_sync)
__PTXLOWER_NEEDS(80, unsigned, __reduce_max_sync)
__PTXLOWER_NEEDS(80, unsigned, __reduce_and_sync)
__PTXLOWER_NEEDS(80, unsigned, __reduce_or_sync)
__PTXLOWER_NEEDS(80, unsigned, __reduce_xor_sync)
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 900
__PTXLOWER_NEEDS(90, unsigned, __isCtaShared)
__PTXLOWER_NEEDS(90, unsigned, __isClusterShared)
__PTXLOWER_NEEDS(90, void *, __cluster_map_shared_rank)
__PTXLOWER_NEEDS(90, unsigned, __cluster_query_shared_rank)
__PTXLOWER_NEEDS(90, uint2, __cluster_map_shared_multicast)
__PTXLOWER_NEEDS(90, unsigned, __clusterDimIsSpecified)
__PTXLOWER_NEEDS(90, dim3, __clusterDim)
__PTXLOWER_NEEDS(90, dim3, __clusterRelativeBlockIdx)
__PTXLOWER_NEEDS(90, dim3, __clusterGridDimInClusters)
__PTXLOWER_NEEDS(90, dim3, __clusterIdx)
__PTXLOWER_NEEDS(90, unsigned, __clusterRelativeBlockRank)
__PTXLOWER_NEEDS(90, unsigned, __clusterSizeInBlocks)
__PTXLOWER_NEEDS(90, void, __cluster_barrier_arrive)
__PTXLOWER_NEEDS(90, void, __cluster_barrier_arrive_relaxed)
__PTXLOWER_NEEDS(90, void, __cluster_barrier_wait)
__PTXLOWER_NEEDS(90, void, __threadfence_cluster)
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 1000
#define __PTXLOWER_ROUNDING(rounding)                                          \
  __PTXLOWER_NEEDS(100, float2, __fadd2_##rounding)                            \
  __PTXLOWER_NEEDS(100, float2, __fmul2_##rounding)                            \
  __PTXLOWER_NEEDS(100, float2, __ffma2_##rounding)
__PTXLOWER_ROUNDING(rn)
__PTXLOWER_ROUNDING(rz)
__PTXLOWER_ROUNDING(ru)
__PTXLOWER_ROUNDING(rd)
#endif
