// WMMA GEMMs of n x n matrices, with A row-major and B column-major.
//
// kernel: gemm_f16 grid=32,32 block=128 n=2048
// kernel: gemm_bf16 grid=32,32 block=128 n=2048
// kernel: gemm_tf32 grid=32,32 block=128 n=2048
// kernel: gemm_s8 grid=32,32 block=128 n=2048
// kernel: gemm_f64 grid=64,64 block=128 n=2048
// kernel: gemm_f16_copies grid=32,32 block=128 n=2048

#include <cuda_bf16.h>
#include <cuda_pipeline.h>
#include <mma.h>

using namespace nvcuda::wmma;

// Four warps, each with 2 x 2 fragments. A tile is 64 bytes deep.
template <class In, class Element, class Sum, int Side, int K,
          bool Async = true>
struct Gemm {
  static constexpr int Tile = 4 * Side, Depth = 64 / sizeof(In),
                       PerCopy = 16 / sizeof(In);
  static constexpr int Pitch = Depth + PerCopy, Stages = 3;

  static __device__ void fetch(In (*tile)[Pitch], const In *from, int n) {
#pragma unroll
    for (int i = 0; i < Tile * 4 / 128; ++i) {
      int piece = i * 128 + threadIdx.x, row = piece / 4,
          column = piece % 4 * PerCopy;
      if (Async)
        __pipeline_memcpy_async(&tile[row][column], from + row * n + column,
                                16);
      else
        *(int4 *)&tile[row][column] = *(const int4 *)(from + row * n + column);
    }
  }

  static __device__ void run(const In *a, const In *b, Sum *c, int n) {
    __shared__ __align__(32) In as[Stages][Tile][Pitch],
        bs[Stages][Tile][Pitch];
    a += blockIdx.y * Tile * n;
    b += blockIdx.x * Tile * n;
    int row = threadIdx.x / 64 * 2 * Side,
        column = threadIdx.x / 32 % 2 * 2 * Side;
    fragment<accumulator, Side, Side, K, Sum> sums[2][2];
#pragma unroll
    for (int i = 0; i < 4; ++i)
      fill_fragment(sums[i / 2][i % 2], 0);

    int steps = n / Depth;
#pragma unroll
    for (int stage = 0; stage < Stages - 1; ++stage) {
      fetch(as[stage], a + stage * Depth, n);
      fetch(bs[stage], b + stage * Depth, n);
      __pipeline_commit();
    }
    for (int step = 0; step < steps; ++step) {
      __pipeline_wait_prior(Stages - 2);
      __syncthreads();
      if (int ahead = step + Stages - 1; ahead < steps) {
        fetch(as[ahead % Stages], a + ahead * Depth, n);
        fetch(bs[ahead % Stages], b + ahead * Depth, n);
      }
      __pipeline_commit();
#pragma unroll
      for (int depth = 0; depth < Depth; depth += K) {
        fragment<matrix_a, Side, Side, K, Element, row_major> fa[2];
        fragment<matrix_b, Side, Side, K, Element, col_major> fb[2];
#pragma unroll
        for (int i = 0; i < 2; ++i) {
          load_matrix_sync(fa[i], &as[step % Stages][row + Side * i][depth],
                           Pitch);
          load_matrix_sync(fb[i], &bs[step % Stages][column + Side * i][depth],
                           Pitch);
        }
#pragma unroll
        for (int i = 0; i < 4; ++i)
          mma_sync(sums[i / 2][i % 2], fa[i / 2], fb[i % 2],
                   sums[i / 2][i % 2]);
      }
    }
    c += (blockIdx.y * Tile + row) * n + blockIdx.x * Tile + column;
#pragma unroll
    for (int i = 0; i < 4; ++i)
      store_matrix_sync(c + i / 2 * Side * n + i % 2 * Side, sums[i / 2][i % 2],
                        n, mem_row_major);
  }
};

#define GEMM(name, In, Element, Sum, ...)                                      \
  extern "C" __global__ void __launch_bounds__(128)                            \
      name(const In *a, const In *b, Sum *c, int n) {                          \
    Gemm<In, Element, Sum, __VA_ARGS__>::run(a, b, c, n);                      \
  }

GEMM(gemm_f16, half, half, float, 16, 16)
GEMM(gemm_bf16, nv_bfloat16, nv_bfloat16, float, 16, 16)
GEMM(gemm_tf32, float, precision::tf32, float, 16, 8)
GEMM(gemm_s8, signed char, signed char, int, 16, 16)
GEMM(gemm_f64, double, double, double, 8, 4)
GEMM(gemm_f16_copies, half, half, float, 16, 16, false)
