//===- BlockTests.cpp - Checks blocks and clusters ------------------------===//

#include "Tests.h"
#include <cmath>
#include <numeric>

using namespace gpu;

void testZeroFill() {
  auto *In = allocate<uint8_t>(16);
  auto *Out = allocate<uint8_t>(17 * 16);
  std::iota(In, In + 16, 1);
  load("block", "zero_fill").run({1, 1, 17}, In, Out);
  for (int I = 0; I < 17 * 16; ++I)
    expect(Out[I] == (I % 16 < I / 16 ? In[I % 16] : 0),
           "byte " + std::to_string(I));
}

void testBarrierReductions() {
  auto *Out = allocate<int>(5);
  load("block", "reductions").run({1, 1, 96}, Out);
  expect(std::vector(Out, Out + 5) == std::vector{64, 1, 0, 1, 0},
         "popc, and, or");
}

void testHalves() {
  auto *In = allocate<float>(33);
  auto *Out = allocate<float>(32 * 6);
  for (int I = 0; I < 33; ++I)
    In[I] = static_cast<float>(I * 7 % 25 - 12) / 4;
  load("block", "halves").run({}, In, Out);
  for (int I = 0; I < 32; ++I) {
    float A = In[I];
    float B = In[I + 1];
    std::vector<float> Wanted = {
        A * B + A,      std::max(B * B - 4, 0.F),
        std::min(A, B), std::max(A, B),
        std::abs(A),    std::clamp(A * B + 0.25F, 0.F, 1.F)};
    expect(std::equal(Wanted.begin(), Wanted.end(), Out + 6 * I),
           "lane " + std::to_string(I));
  }
}

void testHistogram() {
  constexpr int Size = 5000;
  Kernel Count = load("histogram", "histogram");
  auto *Data = allocate<uint8_t>(Size);
  auto *Bins = allocate<unsigned>(256);
  std::vector<unsigned> Wanted(256);
  for (int I = 0; I < Size; ++I)
    ++Wanted[Data[I] = I * I % 251];
  Count.run({3, 1, 96}, Data, Size, Bins);
  expect(std::equal(Wanted.begin(), Wanted.end(), Bins), "the counts");
}

void testCluster() {
  constexpr int Size = 10000;
  Kernel Reduce = load("cluster_reduce", "cluster_reduce", 90);
  auto *Data = allocate<int>(Size);
  auto *Total = allocate<int>(1);
  std::iota(Data, Data + Size, -100);
  Reduce.run({8, 1, 128}, Data, Size, Total);
  expect(*Total == std::accumulate(Data, Data + Size, 0), "the sum");
}
