// A kernel for each family of Hopper and Blackwell, with builtins for ptxlower
// and with inline assembly for nvcc.

// clang-format off
#include <cuda.h>

#ifdef __PTXLOWER__
#define EITHER(builtin, ...) builtin
#else
#define EITHER(builtin, ...) asm volatile(__VA_ARGS__)
#endif
#define KERNEL extern "C" __global__ void
#define AT(p) "r"((unsigned)__cvta_generic_to_shared(p))
#define FOUR(constraint, a) constraint((a)[0]), constraint((a)[1]), constraint((a)[2]), constraint((a)[3])

__shared__ __align__(1024) uint4 tile[512];
__shared__ uint64_t gate;

KERNEL mma(float4 *out) {
  float d[4] = {};
  unsigned a[4], b[4];
#pragma unroll 1
  for (int i = 0; i < 64; ++i) {
    EITHER(__nvvm_ldmatrix_m8n8_x4_b16(a, tile + i + threadIdx.x), "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : FOUR("=r", a) : AT(tile + i + threadIdx.x));
    EITHER(b[0] = __nvvm_movmatrix_m8n8_trans_b16(a[0]), "movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(b[0]) : "r"(a[0]));
    b[1] = a[1];
    EITHER(__nvvm_mma_m16n8k16_f32_f16_f16_f32(d, a, b, d), "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" : FOUR("+f", d) : FOUR("r", a), "r"(b[0]), "r"(b[1]));
  }
  out[blockIdx.x * 32 + threadIdx.x] = {d[0], d[1], d[2], d[3]};
}

KERNEL mbarrier(unsigned *out, unsigned parity) {
  EITHER(__nvvm_griddepcontrol_wait(), "griddepcontrol.wait;" ::: "memory");
  EITHER(__nvvm_mbarrier_init(&gate, 32), "mbarrier.init.shared.b64 [%0], 32;" ::AT(&gate) : "memory");
  EITHER(__nvvm_fence_mbarrier_init_release_cluster(), "fence.mbarrier_init.release.cluster;" ::: "memory");
  EITHER(__nvvm_mbarrier_arrive_expect_tx(&gate, 4, 3, 1), "mbarrier.arrive.expect_tx.shared.b64 _, [%0], 4;" ::AT(&gate) : "memory");
  EITHER(__nvvm_st_async_b32(tile, parity, &gate), "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.b32 [%0], %1, [%2];" ::AT(tile), "r"(parity), AT(&gate) : "memory");
  for (unsigned done = 0; !done;)
    EITHER(done = __nvvm_mbarrier_try_wait_parity(&gate, parity, 2, 1), "{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(done) : AT(&gate), "r"(parity) : "memory");
  *out = tile[0].x;
}

KERNEL bulk(const __grid_constant__ CUtensorMap map, char *out, int x, int y) {
  EITHER(__nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile(tile, &map, x, y, &gate), "cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], [%1, {%2,%3}], [%4];" ::AT(tile), "l"(&map), "r"(x), "r"(y), AT(&gate) : "memory");
  EITHER(__nvvm_cp_async_bulk_global_shared_cta(out + 64, tile + 8, 256), "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;" ::"l"(out + 64), AT(tile + 8) : "memory");
  EITHER(__nvvm_cp_async_bulk_commit_group(), "cp.async.bulk.commit_group;");
  EITHER(__nvvm_cp_async_bulk_wait_group_read(0), "cp.async.bulk.wait_group.read 0;" ::: "memory");
}

#if __CUDA_ARCH__ == 900
KERNEL wgmma(float4 *out, uint64_t a, uint64_t b) {
  float d[4] = {};
#pragma unroll 1
  for (int i = 0; i < 64; ++i) {
    EITHER(__nvvm_wgmma_fence(), "wgmma.fence.sync.aligned;" ::: "memory");
    EITHER(__nvvm_wgmma_m64n8k16_f32_f16_f16_ss(d, a + i, b + i, true, 1, 1, 0, 0), "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0,%1,%2,%3}, %4, %5, 1, 1, 1, 0, 0;" : FOUR("+f", d) : "l"(a + i), "l"(b + i));
    EITHER(__nvvm_wgmma_commit_group(), "wgmma.commit_group.sync.aligned;" ::: "memory");
    EITHER(__nvvm_wgmma_wait_group(1), "wgmma.wait_group.sync.aligned 1;" ::: "memory");
  }
  EITHER(__nvvm_wgmma_wait_group(0), "wgmma.wait_group.sync.aligned 0;" : FOUR("+f", d)::"memory");
  out[threadIdx.x] = {2 * d[0], 2 * d[1], 2 * d[2], 2 * d[3]};
}
#else
KERNEL tcgen05(uint4 *out, uint64_t a, uint64_t b, unsigned instruction) {
  __shared__ unsigned base;
  unsigned d[4];
  EITHER(__nvvm_tcgen05_alloc(&base, 32, 1), "tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], 32;" ::AT(&base) : "memory");
  __syncthreads();
  unsigned at = base;
  EITHER(__nvvm_tcgen05_mma_f16_ss(at, a, b, instruction, false, 1), "tcgen05.mma.cta_group::1.kind::f16 [%0], %1, %2, %3, 0;" ::"r"(at), "l"(a), "l"(b), "r"(instruction));
  EITHER(__nvvm_tcgen05_commit(&gate, 1), "tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%0];" ::AT(&gate) : "memory");
  EITHER(__nvvm_tcgen05_ld_32x32b_x4(d, at, 0), "tcgen05.ld.sync.aligned.32x32b.x4.b32 {%0,%1,%2,%3}, [%4];" : FOUR("=r", d) : "r"(at));
  EITHER(__nvvm_tcgen05_wait_ld(), "tcgen05.wait::ld.sync.aligned;" ::: "memory");
  out[threadIdx.x] = {d[0], d[1], d[2], d[3]};
  EITHER(__nvvm_tcgen05_dealloc(at, 32, 1), "tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, 32;" ::"r"(at));
}
#endif
