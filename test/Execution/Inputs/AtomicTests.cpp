//===- AtomicTests.cpp - Checks atomics.cu against the CPU ----------------===//

#include "Tests.h"
#include <algorithm>
#include <array>
#include <numeric>

using namespace gpu;

static constexpr Shape OneBlock = {1, 1, 256};

template <typename T> static std::vector<T> values() {
  std::vector<T> Values;
  for (uint64_t I = 1; I <= OneBlock.BlockX; ++I)
    Values.push_back(
        static_cast<T>(I * 0x9E3779B97F4A7C15 >> (64 - 8 * sizeof(T))));
  return Values;
}

template <typename T> static void checkIntegers(const std::string &Name) {
  constexpr T Start = 0x5d;
  constexpr int Cells = 10;
  constexpr int Scopes = 4;
  std::array<T, 8> Wanted;
  Wanted.fill(Start);
  for (T V : values<T>()) {
    auto Bits = [&](int I) { return static_cast<uint64_t>(Wanted[I]); };
    Wanted = {T(Bits(0) + V),
              T(Bits(1) - V),
              T(Wanted[2] ^ V),
              T(Wanted[3] | (V & 0x55)),
              T(Wanted[4] & (V | 0x55)),
              std::min(Wanted[5], V),
              std::max(Wanted[6], V),
              T(Bits(7) + 1)};
  }

  T *All = allocate<T>(Cells * Scopes);
  std::fill_n(All, Cells * Scopes, Start);
  load("atomics", Name).run(OneBlock, All);
  for (T *Got = All; Got != All + Cells * Scopes; Got += Cells) {
    expect(std::equal(Wanted.begin(), Wanted.end(), Got), Name);
    expect(T(uint64_t(Got[8]) + Got[9]) == T(uint64_t(Wanted[0]) + Start),
           Name + " exchange");
  }
}

void testAtomics() {
  checkIntegers<int8_t>("s8");
  checkIntegers<uint8_t>("u8");
  checkIntegers<int16_t>("s16");
  checkIntegers<uint16_t>("u16");
  checkIntegers<int32_t>("s32");
  checkIntegers<uint32_t>("u32");
  checkIntegers<int64_t>("s64");
  checkIntegers<uint64_t>("u64");

  auto *Cells = allocate<unsigned>(5);
  Cells[2] = ~0U;
  load("atomics", "named").run(OneBlock, Cells);
  std::vector<unsigned> Values = values<unsigned>();
  auto [Least, Greatest] = std::minmax_element(Values.begin(), Values.end());
  expect(*Greatest >> 31 && Cells[0] == *Greatest && Cells[1] == *Greatest &&
             Cells[2] == *Least,
         "unsigned min and max");
  expect(Cells[3] == 56 && Cells[4] == 44, "inc and dec wrap");

  auto *Reals = allocate<double>(5);
  load("atomics", "reals").run(OneBlock, Reals);
  expect(std::count(Reals, Reals + 5, 256.0) == 5, "floating point");
}

void testWideAtomics() {
  auto *Sum = allocate<uint64_t>(2);
  auto *Vector = allocate<float>(4);
  load("atomics", "wide", 90).run(OneBlock, Sum, Vector);
  expect(Sum[0] == -uint64_t(256) && Sum[1] == 255, "128 bits");
  expect(Vector[0] == 256 && Vector[1] == 512 && Vector[2] == 768 &&
             Vector[3] == 1024,
         "float4");
}

void testMessagePassing() {
  auto *Turn = allocate<int>(1);
  auto *Errors = allocate<int>(2);
  load("atomics", "message").run({2}, Turn, allocate<int>(1024), Errors);
  expect(*Turn == 2000 && !Errors[0] && !Errors[1], "a stale payload");
}
