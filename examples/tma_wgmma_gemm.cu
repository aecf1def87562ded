// C = A * B on Hopper (sm_90a). One warp feeds a ring of shared-memory stages
// with the tensor memory accelerator, and a warpgroup multiplies them with
// wgmma.
//
// A is m x k and B is n x k, both half and row-major; C is m x n, of floats.
// Their tensor maps have boxes of 64 x 64 and the 128-byte swizzle.
// Launch (n / 64, m / 64) blocks of 160 threads, with 4 * 16 KiB + 1 KiB of
// dynamic shared memory; k is a multiple of 64.

#include <cuda.h>
#include <cuda_fp16.h>

constexpr int Tile = 64, Stages = 4, Consumers = 128;
constexpr int Release = __NV_ATOMIC_RELEASE, Acquire = __NV_ATOMIC_ACQUIRE,
              Block = __NV_THREAD_SCOPE_BLOCK;

struct Stage {
  half a[Tile][Tile], b[Tile][Tile];
};

static __device__ void wait(uint64_t *barrier, int round) {
  while (!__nvvm_mbarrier_try_wait_parity(barrier, round % 2, Acquire, Block)) {
  }
}

// PTX ISA, "Matrix Descriptor Format": the address and the 1024 bytes between
// groups of eight rows, both in units of 16 bytes, and the 128-byte swizzle.
static __device__ uint64_t describe(const half *rows) {
  return (__cvta_generic_to_shared(rows) & 0x3ffff) >> 4 | 1ull << 16 |
         64ull << 32 | 1ull << 62;
}

extern "C" __global__ void __launch_bounds__(Consumers + 32)
    tma_wgmma_gemm(const __grid_constant__ CUtensorMap a,
                   const __grid_constant__ CUtensorMap b, float *c, int n,
                   int k) {
  __shared__ uint64_t full[Stages], empty[Stages];
  extern __shared__ char memory[];
  // The swizzle repeats every 1024 bytes.
  auto *stages = (Stage *)(memory + -__cvta_generic_to_shared(memory) % 1024);
  if (threadIdx.x < Stages) {
    __nvvm_mbarrier_init(&full[threadIdx.x], 1);
    __nvvm_mbarrier_init(&empty[threadIdx.x], Consumers);
    __nvvm_fence_proxy_async();
  }
  __syncthreads();

  int steps = k / Tile;
  if (threadIdx.x >= Consumers) {
    if (!__nvvm_elect_sync(~0u))
      return;
    for (int step = 0; step < steps; ++step) {
      int s = step % Stages;
      if (step >= Stages)
        wait(&empty[s], step / Stages - 1);
      __nvvm_mbarrier_arrive_expect_tx(&full[s], sizeof(Stage), Release, Block);
      __nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile(
          stages[s].a, &a, step * Tile, blockIdx.y * Tile, &full[s]);
      __nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile(
          stages[s].b, &b, step * Tile, blockIdx.x * Tile, &full[s]);
    }
    return;
  }

  float sums[Tile / 2] = {};
  for (int step = 0; step < steps; ++step) {
    int s = step % Stages;
    wait(&full[s], step / Stages);
    __nvvm_wgmma_fence();
    for (int depth = 0; depth < Tile; depth += 16)
      __nvvm_wgmma_m64n64k16_f32_f16_f16_ss(
          sums, describe(&stages[s].a[0][depth]),
          describe(&stages[s].b[0][depth]), true, 1, 1, 0, 0);
    __nvvm_wgmma_commit_group();
    // This step's multiplies stay in flight; the last step's stage is free.
    __nvvm_wgmma_wait_group(1);
    if (step)
      __nvvm_mbarrier_arrive_count(&empty[(step - 1) % Stages], 1, Release,
                                   Block);
  }
  __nvvm_wgmma_wait_group(0);

  // A thread holds two neighbours in each of two rows, for every eight columns.
  int row = blockIdx.y * Tile + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
  int column = blockIdx.x * Tile + threadIdx.x % 4 * 2;
#pragma unroll
  for (int i = 0; i < Tile / 2; i += 2)
    *(float2 *)&c[(row + i % 4 * 4) * n + column + i / 4 * 8] = {sums[i],
                                                                 sums[i + 1]};
}
