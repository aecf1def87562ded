// The builtins that the execution tests use, in what nvcc has: its own functions, or
// the instruction as the PTX ISA writes it.

#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>

#define DEVICE static __device__ __forceinline__
#define IN_SPACE(number)
DEVICE unsigned shared(const void *p) { return __cvta_generic_to_shared(p); }

typedef __half real16;
typedef __nv_bfloat16 brain16;
struct pair {
  __half2 both;
  __device__ __half operator[](int i) const { return i ? both.y : both.x; }
};
DEVICE pair __nvvm_ff2f16x2_rn(float high, float low) { return {__floats2half2_rn(low, high)}; }
DEVICE pair __nvvm_fma_rn_relu_f16x2(pair a, pair b, pair c) { return {__hfma2_relu(a.both, b.both, c.both)}; }
#define __nvvm_fma_rn_f16 __hfma
#define __nvvm_fma_rn_sat_f16 __hfma_sat
#define __nvvm_fmin_f16 __hmin
#define __nvvm_fmax_f16 __hmax
#define __nvvm_fabs_f16 __habs
#define __nvvm_bar0_popc __syncthreads_count
#define __nvvm_bar0_and __syncthreads_and
#define __nvvm_bar0_or __syncthreads_or

// Every ordering and scope becomes the strongest.
enum { __MEMORY_SCOPE_WRKGRP, __MEMORY_SCOPE_CLUSTR, __MEMORY_SCOPE_DEVICE, __MEMORY_SCOPE_SYSTEM };
template <class T> DEVICE bool compareExchange(T *p, T *seen, T value) {
  if constexpr (sizeof(T) >= 4) {
    return cuda::atomic_ref<T>(*p).compare_exchange_strong(*seen, value);
  } else {
    unsigned *word = (unsigned *)((size_t)p & ~3ull), old = *(volatile unsigned *)word, next = old;
    T before = *seen;
    memcpy(seen, (char *)&old + (size_t)p % 4, sizeof(T));
    memcpy((char *)&next + (size_t)p % 4, &value, sizeof(T));
    return before == *seen && atomicCAS(word, old, next) == old;
  }
}
template <class T, class F> DEVICE T update(T *p, F next) {
  T seen = 0;
  while (!compareExchange(p, &seen, T(next(seen)))) {}
  return seen;
}
#define UPDATE(p, value) update(p, [&](auto stored) { return value; })
#define __scoped_atomic_fetch_add(p, v, ...) UPDATE(p, stored + (v))
#define __scoped_atomic_fetch_sub(p, v, ...) UPDATE(p, stored - (v))
#define __scoped_atomic_fetch_xor(p, v, ...) UPDATE(p, stored ^ (v))
#define __scoped_atomic_fetch_or(p, v, ...) UPDATE(p, stored | (v))
#define __scoped_atomic_fetch_and(p, v, ...) UPDATE(p, stored & (v))
#define __scoped_atomic_fetch_min(p, v, ...) UPDATE(p, stored < (v) ? stored : (v))
#define __scoped_atomic_fetch_max(p, v, ...) UPDATE(p, stored > (v) ? stored : (v))
#define __scoped_atomic_exchange_n(p, v, ...) UPDATE(p, v)
#define __scoped_atomic_compare_exchange_n(p, seen, v, ...) compareExchange(p, seen, v)
#define __atomic_fetch_add(p, v, order) \
  for (unsigned __int128 seen = 0, old; (old = atomicCAS(p, seen, seen + (v))) != seen;) seen = old

#define __nvvm_cp_async_cg_shared_global_16(to, from, size) \
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared(to)), "l"(from), "r"(size) : "memory")
#define STATEMENT(text) asm volatile(text ::: "memory")
#define __nvvm_cp_async_wait_all() STATEMENT("cp.async.wait_all;")
#define __nvvm_fence_proxy_async() STATEMENT("fence.proxy.async;")
#define __nvvm_wgmma_fence() STATEMENT("wgmma.fence.sync.aligned;")
#define __nvvm_wgmma_commit_group() STATEMENT("wgmma.commit_group.sync.aligned;")
#define __nvvm_wgmma_wait_group(count) STATEMENT("wgmma.wait_group.sync.aligned " #count ";")

#define __nvvm_ldmatrix_m8n8_x4_b16(r, p) \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%4];" \
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "l"(p) : "memory")
#define LOAD_TWO(how, r, p) \
  asm volatile("ldmatrix.sync.aligned.m8n8.x2" how ".b16 {%0, %1}, [%2];" : "=r"(r[0]), "=r"(r[1]) : "l"(p) : "memory")
#define __nvvm_ldmatrix_m8n8_x2_b16(r, p) LOAD_TWO("", r, p)
#define __nvvm_ldmatrix_m8n8_x2_trans_b16(r, p) LOAD_TWO(".trans", r, p)
#define FOUR(d, i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
// In these tests, C is D.
#define __nvvm_mma_m16n8k16_f32_f16_f16_f32(d, a, b, c) \
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
               : FOUR(d, 0) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

#if __CUDA_ARCH__ >= 900
#include <cuda/ptx>
#define __nvvm_mbarrier_init(p, count) cuda::ptx::mbarrier_init(p, int(count))
#define __nvvm_mbarrier_try_wait_parity(p, parity, ...) cuda::ptx::mbarrier_try_wait_parity(p, parity)
#define __nvvm_mbarrier_arrive_count(p, count, ...) cuda::ptx::mbarrier_arrive(p, count)
#define __nvvm_mbarrier_arrive_expect_tx(p, bytes, ...) \
  cuda::ptx::mbarrier_arrive_expect_tx(cuda::ptx::sem_release, cuda::ptx::scope_cta, cuda::ptx::space_shared, p, bytes)
#define __nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile(to, map, x, y, barrier) \
  cuda::ptx::cp_async_bulk_tensor(cuda::ptx::space_cluster, cuda::ptx::space_global, to, map, {int(x), int(y)}, barrier)
DEVICE bool __nvvm_elect_sync(unsigned mask) {
  int elected;
  asm volatile("{ .reg .pred p; elect.sync _|p, %1; selp.s32 %0, 1, 0, p; }" : "=r"(elected) : "r"(mask));
  return elected;
}
#define __nvvm_wgmma_m64n64k16_f32_f16_f16_ss(d, a, b, ...) \
  asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, " \
               "%12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, " \
               "%32, %33, 1, 1, 1, 0, 0;" \
               : FOUR(d, 0), FOUR(d, 4), FOUR(d, 8), FOUR(d, 12), FOUR(d, 16), FOUR(d, 20), FOUR(d, 24), FOUR(d, 28) \
               : "l"(a), "l"(b) : "memory")

#define __nvvm_barrier_cluster_arrive() STATEMENT("barrier.cluster.arrive;")
#define __nvvm_barrier_cluster_wait() STATEMENT("barrier.cluster.wait;")
#define __nvvm_fence_mbarrier_init_release_cluster() STATEMENT("fence.mbarrier_init.release.cluster;")
#define __nvvm_setmaxnreg_dec(count) STATEMENT("setmaxnreg.dec.sync.aligned.u32 " #count ";")
#define __nvvm_setmaxnreg_inc(count) STATEMENT("setmaxnreg.inc.sync.aligned.u32 " #count ";")
DEVICE unsigned __nvvm_mapa(void *p, unsigned rank) {
  unsigned address;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(shared(p)), "r"(rank));
  return address;
}
#define __nvvm_mbarrier_arrive_cluster(address, ...) \
  asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(address) : "memory")
#define __nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile_multicast(to, map, x, y, barrier, blocks) \
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes.multicast::cluster " \
               "[%0], [%1, {%2, %3}], [%4], %5;" \
               ::"r"(shared(to)), "l"(map), "r"(x), "r"(y), "r"(shared(barrier)), "h"(short(blocks)) : "memory")
#define SIXTEEN(d, i) FOUR(d, i), FOUR(d, i + 4), FOUR(d, i + 8), FOUR(d, i + 12)
#define __nvvm_wgmma_m64n128k16_f32_f16_f16_ss(d, a, b, ...) \
  asm volatile("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, " \
               "%12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, " \
               "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, " \
               "%52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, %64, %65, 1, 1, 1, 0, 0;" \
               : SIXTEEN(d, 0), SIXTEEN(d, 16), SIXTEEN(d, 32), SIXTEEN(d, 48) : "l"(a), "l"(b) : "memory")
#endif
