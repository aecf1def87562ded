// C = A * B on tensor cores. While one pair of tiles is multiplied, cp.async
// brings the next pair into shared memory.
//
// A is m x k and row-major, B is k x n and column-major, C is row-major.
// Launch (n / 64, m / 64) blocks of 128 threads; k is a multiple of 32.

#include <cuda_pipeline.h>
#include <mma.h>

using namespace nvcuda::wmma;

constexpr int Tile = 64, Depth = 32, Threads = 128;
// The padding spreads a fragment's rows over the banks of shared memory.
constexpr int Pitch = Depth + 8;

static __device__ void fetch(half (*tile)[Pitch], const half *from, int k) {
  for (int piece = threadIdx.x; piece < Tile * Depth / 8; piece += Threads) {
    int row = piece / (Depth / 8), column = piece % (Depth / 8) * 8;
    __pipeline_memcpy_async(&tile[row][column], from + row * k + column, 16);
  }
}

extern "C" __global__ void __launch_bounds__(Threads)
    wmma_gemm(const half *a, const half *b, float *c, int n, int k) {
  __shared__ __align__(32) half a_tiles[2][Tile][Pitch],
      b_tiles[2][Tile][Pitch];
  a += blockIdx.y * Tile * k;
  b += blockIdx.x * Tile * k;
  int warp_row = threadIdx.x / 64 * 32, warp_column = threadIdx.x / 32 % 2 * 32;

  fragment<accumulator, 16, 16, 16, float> sums[2][2];
  for (int i = 0; i < 4; ++i)
    fill_fragment(sums[i / 2][i % 2], 0);

  fetch(a_tiles[0], a, k);
  fetch(b_tiles[0], b, k);
  __pipeline_commit();
  for (int step = 0; step < k / Depth; ++step) {
    __pipeline_wait_prior(0);
    __syncthreads();
    if (int next = step + 1; next < k / Depth) {
      fetch(a_tiles[next % 2], a + next * Depth, k);
      fetch(b_tiles[next % 2], b + next * Depth, k);
      __pipeline_commit();
    }
    for (int depth = 0; depth < Depth; depth += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> rows[2];
      fragment<matrix_b, 16, 16, 16, half, col_major> columns[2];
      for (int i = 0; i < 2; ++i) {
        load_matrix_sync(rows[i], &a_tiles[step % 2][warp_row + 16 * i][depth],
                         Pitch);
        load_matrix_sync(
            columns[i], &b_tiles[step % 2][warp_column + 16 * i][depth], Pitch);
      }
      for (int i = 0; i < 2; ++i)
        for (int j = 0; j < 2; ++j)
          mma_sync(sums[i][j], rows[i], columns[j], sums[i][j]);
    }
  }

  c += (blockIdx.y * Tile + warp_row) * n + blockIdx.x * Tile + warp_column;
  for (int i = 0; i < 2; ++i)
    for (int j = 0; j < 2; ++j)
      store_matrix_sync(c + 16 * i * n + 16 * j, sums[i][j], n, mem_row_major);
}
