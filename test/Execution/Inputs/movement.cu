// Kernels that move data within a warp or a cluster. Each has 32 threads to a block.

#ifdef __NVCC__
#define BUILTIN_OR_PTX(builtin, ...) asm volatile(__VA_ARGS__ : "memory")
#else
#define BUILTIN_OR_PTX(builtin, ...) builtin
#endif
#define KERNEL(name) extern "C" __global__ void name(const unsigned *in, unsigned *out)
#define CLUSTER_KERNEL(name) \
  extern "C" __global__ void __cluster_dims__(2) name(const unsigned *in, unsigned *out)
#define SHARED(p) "r"(unsigned(__cvta_generic_to_shared(p)))
#define LANE threadIdx.x
#define DEVICE static __device__ __forceinline__
enum { Acquire = 2, Release = 3, Cluster = 2 };

KERNEL(store_matrices) {
  __shared__ __align__(16) unsigned tile[128];
  const unsigned *f = in + 4 * LANE;
  BUILTIN_OR_PTX(__nvvm_stmatrix_m8n8_x4_b16(tile + 4 * LANE, f),
                 "stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
                 :: SHARED(tile + 4 * LANE), "r"(f[0]), "r"(f[1]), "r"(f[2]), "r"(f[3]));
  __syncthreads();
  for (int i = LANE; i < 128; i += 32)
    out[i] = tile[i];
}

KERNEL(transpose) {
  BUILTIN_OR_PTX(out[LANE] = __nvvm_movmatrix_m8n8_trans_b16(in[LANE]),
                 "movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(out[LANE]) : "r"(in[LANE]));
}

KERNEL(match) {
  int same, different;
  out[LANE] = __match_all_sync(~0u, in[0], &same);
  out[32 + LANE] = __match_all_sync(~0u, (unsigned long long)in[LANE] << 32, &different);
  out[64 + LANE] = 2 * !!same + !!different;
}

KERNEL(read_only) {
  out[LANE] = __ldg((const signed char *)in + LANE);
  out[32 + LANE] = __ldg((const ushort2 *)in + LANE).y;
  BUILTIN_OR_PTX(out[64 + LANE] = __nvvm_ldu_ui(in + 5), "ldu.u32 %0, [%1];" : "=r"(out[64 + LANE]) : "l"(in + 5));
}

DEVICE void syncCluster() {
  BUILTIN_OR_PTX(__nvvm_barrier_cluster_arrive(), "barrier.cluster.arrive;" ::);
  BUILTIN_OR_PTX(__nvvm_barrier_cluster_wait(), "barrier.cluster.wait;" ::);
}
DEVICE void fenceProxy() { BUILTIN_OR_PTX(__nvvm_fence_proxy_async(), "fence.proxy.async;" ::); }
template <class T> DEVICE T *inPeer(T *p) {
  BUILTIN_OR_PTX(p = (T *)__nvvm_mapa(p, blockIdx.x ^ 1), "mapa.u64 %0, %0, %1;" : "+l"(p) : "r"(blockIdx.x ^ 1));
  return p;
}

// Each block's tile starts as its 32 words of the input, and expects as many to arrive.
template <class F> DEVICE void exchange(const unsigned *in, unsigned *out, F send) {
  __shared__ __align__(16) unsigned tile[32], own[32];
  __shared__ long barrier;
  own[LANE] = tile[LANE] = in[32 * blockIdx.x + LANE];
  if (LANE == 0) {
    BUILTIN_OR_PTX(__nvvm_mbarrier_init(&barrier, 1), "mbarrier.init.shared.b64 [%0], 1;" :: SHARED(&barrier));
    BUILTIN_OR_PTX(__nvvm_mbarrier_arrive_expect_tx(&barrier, 128, Release, Cluster),
                   "mbarrier.arrive.expect_tx.release.cluster.shared.b64 _, [%0], 128;" :: SHARED(&barrier));
  }
  fenceProxy();
  syncCluster();
  send(tile, own, &barrier);
  for (int done = 0; !done;)
    BUILTIN_OR_PTX(done = __nvvm_mbarrier_try_wait_parity(&barrier, 0, Acquire, Cluster),
                   "{ .reg .pred p; mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [%1], 0; selp.s32 %0, 1, 0, p; }"
                   : "=r"(done) : SHARED(&barrier));
  out[32 * blockIdx.x + LANE] = tile[LANE];
  syncCluster();
}
#define EXCHANGE(name, ...) \
  CLUSTER_KERNEL(name) { exchange(in, out, [=](unsigned *tile, unsigned *own, long *barrier) { __VA_ARGS__; }); }
#define COMPLETES ".mbarrier::complete_tx::bytes"

EXCHANGE(store_async, BUILTIN_OR_PTX(
    __nvvm_st_async_b32(inPeer(tile + LANE), own[LANE], inPeer(barrier)),
    "st.async.weak" COMPLETES ".b32 [%0], %1, [%2];" :: "l"(inPeer(tile + LANE)), "r"(own[LANE]), "l"(inPeer(barrier))))
EXCHANGE(signed_maximum_async, BUILTIN_OR_PTX(
    __nvvm_red_async_max_s32(inPeer(tile + LANE), own[LANE], inPeer(barrier)),
    "red.async.relaxed.cluster" COMPLETES ".max.s32 [%0], %1, [%2];"
    :: "l"(inPeer(tile + LANE)), "r"(own[LANE]), "l"(inPeer(barrier))))
EXCHANGE(bulk_to_peer, if (LANE == 0) BUILTIN_OR_PTX(
    __nvvm_cp_async_bulk_shared_cluster_shared_cta(inPeer(tile), own, 128, inPeer(barrier)),
    "cp.async.bulk.shared::cluster.shared::cta" COMPLETES " [%0], [%1], 128, [%2];"
    :: SHARED(inPeer(tile)), SHARED(own), SHARED(inPeer(barrier))))
EXCHANGE(bulk_unsigned_minimum, if (LANE == 0) BUILTIN_OR_PTX(
    __nvvm_cp_reduce_async_bulk_shared_cluster_shared_cta_min_u32(inPeer(tile), own, 128, inPeer(barrier)),
    "cp.reduce.async.bulk.shared::cluster.shared::cta" COMPLETES ".min.u32 [%0], [%1], 128, [%2];"
    :: SHARED(inPeer(tile)), SHARED(own), SHARED(inPeer(barrier))))
EXCHANGE(multicast, if (LANE + blockIdx.x == 0) BUILTIN_OR_PTX(
    __nvvm_cp_async_bulk_shared_cluster_global_multicast(tile, in + 64, 128, barrier, 3),
    "cp.async.bulk.shared::cluster.global" COMPLETES ".multicast::cluster [%0], [%1], 128, [%2], %3;"
    :: SHARED(tile), "l"(__cvta_generic_to_global(in + 64)), SHARED(barrier), "h"(short(3))))

KERNEL(bulk_store_then_add) {
  __shared__ __align__(16) unsigned tile[32];
  tile[LANE] = in[LANE];
  fenceProxy();
  __syncthreads();
  for (int step = 0; step < 2 && LANE == 0; ++step) {
    if (step == 0)
      BUILTIN_OR_PTX(__nvvm_cp_async_bulk_global_shared_cta(out, tile, 128),
                     "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 128;"
                     :: "l"(__cvta_generic_to_global(out)), SHARED(tile));
    else
      BUILTIN_OR_PTX(__nvvm_cp_reduce_async_bulk_global_shared_cta_add_u32(out, tile, 128),
                     "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%0], [%1], 128;"
                     :: "l"(__cvta_generic_to_global(out)), SHARED(tile));
    BUILTIN_OR_PTX(__nvvm_cp_async_bulk_commit_group(), "cp.async.bulk.commit_group;" ::);
    BUILTIN_OR_PTX(__nvvm_cp_async_bulk_wait_group(0), "cp.async.bulk.wait_group 0;" ::);
  }
}
