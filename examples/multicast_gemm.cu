// C = A * B on Hopper (sm_90a), with specialized warps. One warpgroup feeds a
// ring of shared-memory stages, and two multiply them. The two blocks of a
// cluster need the same tile of A, so each loads half of it and multicasts
// that.
//
// A is m x k and B is n x k, both half and row-major; C is m x n, of floats.
// Their tensor maps have boxes of 64 x 64 and the 128-byte swizzle.
// Launch (n / 128, m / 128) blocks of 384 threads, with 4 * 32 KiB + 1 KiB of
// dynamic shared memory; n is a multiple of 256, and k of 64.

#include <cuda.h>
#include <cuda_fp16.h>

constexpr unsigned Box = 64, Tile = 2 * Box, Stages = 4, Blocks = 2;
constexpr unsigned Warpgroup = 128, ConsumerWarps = 8;
constexpr int Release = __NV_ATOMIC_RELEASE, Acquire = __NV_ATOMIC_ACQUIRE,
              Block = __NV_THREAD_SCOPE_BLOCK;

struct Stage {
  half a[Tile][Box], b[Tile][Box];
};

static __device__ void wait(uint64_t *barrier, unsigned round) {
  while (!__nvvm_mbarrier_try_wait_parity(barrier, round % 2, Acquire, Block)) {
  }
}

static __device__ void synchronizeCluster() {
  __nvvm_barrier_cluster_arrive();
  __nvvm_barrier_cluster_wait();
}

// PTX ISA, "Matrix Descriptor Format": the address and the 1024 bytes between
// groups of eight rows, both in units of 16 bytes, and the 128-byte swizzle.
static __device__ uint64_t describe(const half *rows) {
  unsigned address = __cvta_generic_to_shared(rows);
  return (address & 0x3ffff) >> 4 | 1ull << 16 | 64ull << 32 | 1ull << 62;
}

extern "C" __global__ void __cluster_dims__(Blocks, 1, 1)
    __launch_bounds__(3 * Warpgroup, 1)
        multicast_gemm(const __grid_constant__ CUtensorMap a,
                       const __grid_constant__ CUtensorMap b, float *c, int n,
                       int k) {
  __shared__ uint64_t full[Stages], empty[Stages];
  extern __shared__ char memory[];
  // The swizzle repeats every 1024 bytes.
  auto *stages = (Stage *)(memory + -__cvta_generic_to_shared(memory) % 1024);
  if (threadIdx.x < Stages) {
    __nvvm_mbarrier_init(&full[threadIdx.x], 1);
    // A copy writes to both blocks, so both must be done with the stage.
    __nvvm_mbarrier_init(&empty[threadIdx.x], Blocks * ConsumerWarps);
    __nvvm_fence_mbarrier_init_release_cluster();
  }
  synchronizeCluster();

  unsigned steps = k / Box, lane = threadIdx.x % 32;
  // The shuffle tells ptxas that the whole warp has this value.
  unsigned group = __shfl_sync(~0u, threadIdx.x / Warpgroup, 0);
  if (group == 2) {
    __nvvm_setmaxnreg_dec(40);
    if (threadIdx.x % Warpgroup < 32 && __nvvm_elect_sync(~0u)) {
      unsigned share = blockIdx.x % Blocks * Box;
      for (unsigned step = 0; step < steps; ++step) {
        unsigned s = step % Stages;
        // A new barrier counts the round before its first as complete.
        wait(&empty[s], step / Stages + 1);
        __nvvm_mbarrier_arrive_expect_tx(&full[s], sizeof(Stage), Release,
                                         Block);
        __nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile_multicast(
            stages[s].a[share], &a, step * Box, blockIdx.y * Tile + share,
            &full[s], 0b11);
        for (unsigned row = 0; row < Tile; row += Box)
          __nvvm_cp_async_bulk_tensor_2d_shared_cluster_global_tile(
              stages[s].b[row], &b, step * Box, blockIdx.x * Tile + row,
              &full[s]);
      }
    }
  } else {
    __nvvm_setmaxnreg_inc(232);
    float sums[Tile / 2] = {};
#pragma unroll 1
    for (unsigned step = 0; step < steps; ++step) {
      unsigned s = step % Stages;
      uint64_t left = describe(stages[s].a[group * Box]),
               right = describe(stages[s].b[0]);
      wait(&full[s], step / Stages);
      __nvvm_wgmma_fence();
#pragma unroll
      for (unsigned units = 0; units < Box * sizeof(half) / 16; units += 2)
        __nvvm_wgmma_m64n128k16_f32_f16_f16_ss(sums, left + units,
                                               right + units, true, 1, 1, 0, 0);
      __nvvm_wgmma_commit_group();
      // This step's multiplies stay in flight; the last step's stage is free.
      __nvvm_wgmma_wait_group(1);
      if (step && lane < Blocks)
        __nvvm_mbarrier_arrive_cluster(
            __nvvm_mapa(&empty[(step - 1) % Stages], lane), Release, Block);
    }
    __nvvm_wgmma_wait_group(0);

    // A thread holds two neighbours in each of two rows, for every eight
    // columns.
    int row = blockIdx.y * Tile + threadIdx.x / 32 * 16 + lane / 4;
    float *corner = &c[size_t(row) * n + blockIdx.x * Tile + lane % 4 * 2];
#pragma unroll
    for (int i = 0; i < Tile / 2; i += 2)
      *(float2 *)&corner[size_t(i % 4 * 4) * n + i / 4 * 8] = {sums[i],
                                                               sums[i + 1]};
  }
  // The other block may still arrive on this one's barriers.
  __syncwarp();
  synchronizeCluster();
}
