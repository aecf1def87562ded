// C = A * B on Blackwell (sm_100a), with MXFP8 inputs: every 32 values of e4m3
// along k share one power of two. One warp copies stages to shared memory, and
// one moves their scales to tensor memory and multiplies. Then all four read
// the sums from tensor memory. The tests assemble this kernel, but cannot run
// it.
//
// A is m x k and B is n x k, both row-major; C is m x n, of floats. Their
// tensor maps have boxes of 128 x 128 bytes and the 128-byte swizzle. The
// scales of such a box are one `Scales`, and the boxes of a matrix are in
// row-major order. Launch (n / 128, m / 128) blocks of 128 threads, with 4 * 33
// KiB + 1 KiB of dynamic shared memory; k is a positive multiple of 128.

#include <cuda.h>

constexpr unsigned Tile = 128, Group = 32, Stages = 4, OneBlock = 1;
constexpr int Release = __NV_ATOMIC_RELEASE, Acquire = __NV_ATOMIC_ACQUIRE,
              Block = __NV_THREAD_SCOPE_BLOCK;

// Tensor memory has the sums, and after them four columns for each input's
// scales.
constexpr unsigned ScalesOfA = Tile, ScalesOfB = Tile + 4, Columns = 256;

// The scale of a row's group g is at [row % 32][row / 32][g].
struct alignas(16) Scales {
  uint8_t exponents[32][Tile / 32][Tile / Group];
};

struct Stage {
  uint8_t a[Tile][Tile], b[Tile][Tile];
  Scales scalesOfA, scalesOfB;
};

static __device__ void wait(uint64_t *barrier, unsigned round) {
  while (!__nvvm_mbarrier_try_wait_parity(barrier, round % 2, Acquire, Block)) {
  }
}

// PTX ISA, "Shared memory descriptor": the address and the distance between
// groups of eight rows, both in units of 16 bytes, a version, and the swizzle.
static __device__ uint64_t describe(const void *rows, uint64_t rowBytes) {
  uint64_t swizzle = rowBytes == 128 ? 2 : 0;
  return (__cvta_generic_to_shared(rows) & 0x3ffff) >> 4 |
         8 * rowBytes / 16 << 32 | 1ull << 46 | swizzle << 61;
}

// PTX ISA, "Instruction descriptor": e4m3 inputs, n, ue8m0 scales, m, and which
// byte of a column has the scale of B and of A.
static __device__ unsigned multiplyFor(unsigned group) {
  return Tile / 8 << 17 | 1 << 23 | Tile / 128 << 27 | group << 4 | group << 29;
}

extern "C" __global__ void __launch_bounds__(Tile)
    block_scaled_gemm(const __grid_constant__ CUtensorMap a,
                      const Scales *scalesOfA,
                      const __grid_constant__ CUtensorMap b,
                      const Scales *scalesOfB, float *c, int n, int k) {
  __shared__ uint64_t full[Stages], empty[Stages], done;
  __shared__ unsigned allocation;
  extern __shared__ char memory[];
  // The swizzle repeats every 1024 bytes.
  auto *stages = (Stage *)(memory + -__cvta_generic_to_shared(memory) % 1024);
  unsigned warp = threadIdx.x / 32, steps = k / Tile;
  if (threadIdx.x == 0) {
    for (unsigned s = 0; s < Stages; ++s) {
      __nvvm_mbarrier_init(&full[s], 1);
      __nvvm_mbarrier_init(&empty[s], 1);
    }
    __nvvm_mbarrier_init(&done, 1);
    __nvvm_fence_proxy_async();
  }
  if (warp == 1) {
    __nvvm_tcgen05_alloc(&allocation, Columns, OneBlock);
    __nvvm_tcgen05_relinquish_alloc_permit(OneBlock);
  }
  __nvvm_tcgen05_fence_before_thread_sync();
  __syncthreads();
  __nvvm_tcgen05_fence_after_thread_sync();
  unsigned sums = allocation;

  if (warp == 0 && __nvvm_elect_sync(~0u)) {
    for (unsigned step = 0; step < steps; ++step) {
      unsigned s = step % Stages;
      // A new barrier counts the round before its first as complete.
      wait(&empty[s], step / Stages + 1);
      __nvvm_mbarrier_arrive_expect_tx(&full[s], sizeof(Stage), Release, Block);
      __nvvm_cp_async_bulk_tensor_2d_shared_cta_global_tile(
          stages[s].a, &a, step * Tile, blockIdx.y * Tile, &full[s]);
      __nvvm_cp_async_bulk_tensor_2d_shared_cta_global_tile(
          stages[s].b, &b, step * Tile, blockIdx.x * Tile, &full[s]);
      __nvvm_cp_async_bulk_shared_cta_global(
          &stages[s].scalesOfA, &scalesOfA[blockIdx.y * steps + step],
          sizeof(Scales), &full[s]);
      __nvvm_cp_async_bulk_shared_cta_global(
          &stages[s].scalesOfB, &scalesOfB[blockIdx.x * steps + step],
          sizeof(Scales), &full[s]);
    }
  } else if (warp == 1 && __nvvm_elect_sync(~0u)) {
    for (unsigned step = 0; step < steps; ++step) {
      unsigned s = step % Stages;
      wait(&full[s], step / Stages);
      __nvvm_tcgen05_fence_after_thread_sync();
      __nvvm_tcgen05_cp_32x128b_warpx4(
          sums + ScalesOfA, describe(&stages[s].scalesOfA, 16), OneBlock);
      __nvvm_tcgen05_cp_32x128b_warpx4(
          sums + ScalesOfB, describe(&stages[s].scalesOfB, 16), OneBlock);
      for (unsigned group = 0; group < Tile / Group; ++group)
        __nvvm_tcgen05_mma_mxf8f6f4_ss(
            sums, describe(&stages[s].a[0][group * Group], Tile),
            describe(&stages[s].b[0][group * Group], Tile), multiplyFor(group),
            /*accumulate=*/step || group, sums + ScalesOfA, sums + ScalesOfB,
            OneBlock);
      __nvvm_tcgen05_commit(&empty[s], OneBlock);
    }
    __nvvm_tcgen05_commit(&done, OneBlock);
  }
  __syncwarp();
  wait(&done, 0);
  __nvvm_tcgen05_fence_after_thread_sync();

  // A warp reaches its own 32 lanes of tensor memory, and each lane is a row.
  auto *row = (uint4 *)&c[size_t(blockIdx.y * Tile + threadIdx.x) * n +
                          blockIdx.x * Tile];
  for (unsigned column = 0; column < Tile; column += 16) {
    unsigned part[16];
    __nvvm_tcgen05_ld_32x32b_x16(part, sums + (warp * 32 << 16) + column, 0);
    __nvvm_tcgen05_wait_ld();
    for (unsigned i = 0; i < 16; i += 4)
      row[(column + i) / 4] = {part[i], part[i + 1], part[i + 2], part[i + 3]};
  }
  __nvvm_tcgen05_fence_before_thread_sync();
  __syncthreads();
  if (warp == 1)
    __nvvm_tcgen05_dealloc(sums, Columns, OneBlock);
}
