// D = A * B + C in every shape, type and layout. The host passes and gets
// row-major matrices of small integers, which each type holds exactly.

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;
using namespace nvcuda::wmma::experimental::precision;

struct Problem {
  int m, n, k, bits, bias;
  int a[4096], b[4096], c[256], d[256];
};

// Types narrower than a byte share words of Storage.
template <class Storage, int Bits> __device__ void put(Storage *to, int index, int value) {
  if constexpr (Bits < 8)
    atomicOr((unsigned *)to + index * Bits / 32, (value & ((1u << Bits) - 1)) << index * Bits % 32);
  else
    to[index] = Storage(float(value));
}

template <int M, int N, int K, class Element, class Storage, class Sum, int Bits, bool AColumns, bool BColumns>
__device__ void multiply(Problem *p) {
  extern __shared__ __align__(128) char memory[];
  auto *a = (Storage *)memory, *b = (Storage *)(memory + 16384);
  auto *c = (Sum *)(memory + 32768);
  constexpr int Pitch = Bits < 8 ? 128 : 32;
  // Added to A and B, so that the top bit is set and signedness matters.
  constexpr int Bias = std::is_same_v<Element, unsigned char> ? 200 : std::is_same_v<Element, u4> ? 12 : Bits == 1 ? 0 : -2;
  p->m = M, p->n = N, p->k = K, p->bits = Bits, p->bias = Bias;
  for (int i = threadIdx.x; i < 8192; i += 32)
    ((int *)memory)[i] = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < M * K; i += 32)
    put<Storage, Bits>(a, AColumns ? i % K * Pitch + i / K : i / K * Pitch + i % K, p->a[i] + Bias);
  for (int i = threadIdx.x; i < K * N; i += 32)
    put<Storage, Bits>(b, BColumns ? i % N * Pitch + i / N : i / N * Pitch + i % N, p->b[i] + Bias);
  for (int i = threadIdx.x; i < M * N; i += 32)
    put<Sum, 32>(c, AColumns ? i % N * 32 + i / N : i / N * 32 + i % N, p->c[i]);
  __syncthreads();

  fragment<matrix_a, M, N, K, Element, std::conditional_t<AColumns, col_major, row_major>> fa;
  fragment<matrix_b, M, N, K, Element, std::conditional_t<BColumns, col_major, row_major>> fb;
  fragment<accumulator, M, N, K, Sum> fc;
  load_matrix_sync(fa, a, Pitch);
  load_matrix_sync(fb, b, Pitch);
  load_matrix_sync(fc, c, 32, AColumns ? mem_col_major : mem_row_major);
  if constexpr (Bits == 1)
    bmma_sync(fc, fa, fb, fc, experimental::bmmaBitOpAND);
  else
    mma_sync(fc, fa, fb, fc);
  __syncthreads();
  store_matrix_sync(c, fc, 32, BColumns ? mem_col_major : mem_row_major);
  __syncthreads();
  for (int i = threadIdx.x; i < M * N; i += 32)
    p->d[i] = float(c[BColumns ? i % N * 32 + i / N : i / N * 32 + i % N]);
}

template <int M, int N, int K, class Element, class Sum, class Storage = Element, int Bits = 8>
__device__ void layouts(Problem *p, int &which) {
  if (which-- == 0)
    multiply<M, N, K, Element, Storage, Sum, Bits, false, true>(p);
  if constexpr (Bits >= 8) {
    if (which-- == 0)
      multiply<M, N, K, Element, Storage, Sum, Bits, false, false>(p);
    if (which-- == 0)
      multiply<M, N, K, Element, Storage, Sum, Bits, true, false>(p);
    if (which-- == 0)
      multiply<M, N, K, Element, Storage, Sum, Bits, true, true>(p);
  }
}

template <class Element, class Sum> __device__ void shapes(Problem *p, int &which) {
  layouts<16, 16, 16, Element, Sum>(p, which);
  layouts<32, 8, 16, Element, Sum>(p, which);
  layouts<8, 32, 16, Element, Sum>(p, which);
}

extern "C" __global__ void every_variant(Problem *p, int which) {
  shapes<half, half>(p, which);
  shapes<half, float>(p, which);
  shapes<nv_bfloat16, float>(p, which);
  shapes<signed char, int>(p, which);
  shapes<unsigned char, int>(p, which);
  layouts<16, 16, 8, precision::tf32, float, float>(p, which);
  layouts<8, 8, 4, double, double>(p, which);
  layouts<8, 8, 32, s4, int, unsigned, 4>(p, which);
  layouts<8, 8, 32, u4, int, unsigned, 4>(p, which);
  layouts<8, 8, 128, b1, int, unsigned, 1>(p, which);
}
