//===- MatrixTests.cpp - Checks the tensor-core kernels -------------------===//

#include "Tests.h"
#include <cmath>
#include <random>

using namespace gpu;

/// Small integers, as halves, whose products and sums are exact.
static _Float16 *randomHalves(int Count) {
  static std::minstd_rand
      Dice; // NOLINT(bugprone-random-generator-seed): repeatable.
  auto *Values = allocate<_Float16>(Count);
  std::generate_n(Values, Count, [] {
    return static_cast<_Float16>(static_cast<int>(Dice() % 5) - 2);
  });
  return Values;
}

static float dot(const _Float16 *A, const _Float16 *B, int Count) {
  float Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += static_cast<float>(A[I]) * static_cast<float>(B[I]);
  return Sum;
}

void testWMMA() {
  struct Problem {
    int M, N, K, Bits, Bias;
    int A[4096], B[4096], C[256], D[256];
  };
  constexpr int Variants = 71;
  Kernel Multiply = load("wmma", "every_variant");
  auto *P = allocate<Problem>(1);
  for (int I = 0; I < 4096; ++I) {
    P->A[I] = I * 7 % 11 % 4;
    P->B[I] = I * 5 % 13 % 4;
    P->C[I % 256] = I % 9;
  }
  for (int Which = 0; Which < Variants; ++Which) {
    P->M = 0;
    Multiply.run({1, 1, 32, 1, 40960}, P, Which);
    expect(P->M != 0, "a variant is missing");
    for (int I = 0; I < P->M * P->N; ++I) {
      int Sum = P->C[I];
      for (int K = 0; K < P->K; ++K)
        Sum += (P->A[I / P->N * P->K + K] + P->Bias) *
                   (P->B[K * P->N + I % P->N] + P->Bias) &
               (P->Bits == 1 ? 1 : -1);
      expect(P->D[I] == Sum, "variant " + std::to_string(Which));
    }
  }
}

namespace {

struct Product {
  static constexpr int M = 128, N = 256, K = 512;
  _Float16 *A = randomHalves(M * K);
  _Float16 *B = randomHalves(N * K);
  float *C = allocate<float>(M * N);

  void check() const {
    for (int I = 0; I < M * N; ++I)
      expect(C[I] == dot(A + I / N * K, B + I % N * K, K),
             "element " + std::to_string(I));
  }
};

struct alignas(64) TensorMap {
  TensorMap(_Float16 *Matrix, uint64_t Rows) {
    constexpr int Float16 = 6;
    constexpr int Swizzle128 = 3;
    uint64_t Sizes[] = {Product::K, Rows};
    uint64_t Pitches[] = {Product::K * sizeof(_Float16)};
    uint32_t Box[] = {64, 64};
    uint32_t Steps[] = {1, 1};
    call("cuTensorMapEncodeTiled", this, Float16, 2U, Matrix, +Sizes, +Pitches,
         +Box, +Steps, 0, Swizzle128, 0, 0);
  }
  uint64_t Opaque[16] = {};
};

} // namespace

void testWMMAGemm() {
  Product P;
  load("wmma_gemm", "wmma_gemm")
      .run({Product::N / 64, Product::M / 64, 128}, P.A, P.B, P.C, Product::N,
           Product::K);
  P.check();
}

void testTMAGemm() {
  Kernel Gemm = load("tma_wgmma_gemm", "tma_wgmma_gemm", 90);
  Product P;
  Gemm.run({Product::N / 64, Product::M / 64, 160, 1, 65 * 1024},
           TensorMap(P.A, Product::M), TensorMap(P.B, Product::N), P.C,
           Product::N, Product::K);
  P.check();
}

void testMulticastGemm() {
  Kernel Gemm = load("multicast_gemm", "multicast_gemm", 90);
  Product P;
  Gemm.run({Product::N / 128, Product::M / 128, 384, 1, 129 * 1024},
           TensorMap(P.A, Product::M), TensorMap(P.B, Product::N), P.C,
           Product::N, Product::K);
  P.check();
}

void testAttention() {
  constexpr int Size = 64;
  _Float16 *Q = randomHalves(16 * Size);
  _Float16 *K = randomHalves(Size * Size);
  _Float16 *V = randomHalves(Size * Size);
  auto *Out = allocate<float>(16 * Size);
  load("attention_tile", "attention_tile").run({}, Q, K, V, Out);
  for (int I = 0; I < 16 * Size; ++I) {
    double Sum = 0;
    double Total = 0;
    for (int Key = 0; Key < Size; ++Key) {
      double Weight =
          std::exp(dot(Q + I / Size * Size, K + Key * Size, Size) / 8.0);
      Sum += Weight * static_cast<double>(V[Key * Size + I % Size]);
      Total += Weight;
    }
    expect(std::abs(Out[I] - Sum / Total) < 5e-3,
           "element " + std::to_string(I));
  }
}
