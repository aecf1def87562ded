// A call of a constexpr function is evaluated at compile time if it can be, as with nvcc.

// DEFINE: %{build} = -std=c++20 -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: %ptx -std=c++20 -I%S/Inputs %s -o - | %assembled | FileCheck %s

#include "verify.h"

__device__ constexpr int stepsToOne(long Start) {
  int Steps = 0;
  for (; Start != 1; ++Steps)
    Start = Start % 2 ? 3 * Start + 1 : Start / 2;
  return Steps;
}

struct Pair {
  int First;
  double Second[2];
};
__device__ constexpr Pair pairOf(long Start) { return {stepsToOne(Start), {0.5}}; }

// CHECK-LABEL: .entry folded(
// CHECK-NOT: bra
// CHECK: 524
// CHECK-NOT: bra
// CHECK: ret;
extern "C" __global__ void folded(Pair *Out) { *Out = pairOf(837799); }

__device__ constexpr int place() { return __builtin_is_constant_evaluated() ? 1 : 2; }
__device__ constexpr int throughAnother() { return place(); }
__device__ constexpr int bump(int &Count) { return ++Count, 5; }
__device__ constexpr int ignore(int) { return 6; }
__device__ constexpr int shift(int Count) { return 1 << Count; }

__global__ void check() {
  VERIFY(throughAnother() == 2);
  const int Required = throughAnother();
  VERIFY(Required == 1);
  int Count = 0;
  VERIFY(bump(Count) == 5 && ignore(Count++) == 6 && Count == 2);
  VERIFY(shift(40) == shift(opaque(40)));
  VERIFY(pairOf(27).First == 111 && pairOf(27).Second[1] == 0 && stepsToOne(opaque(27)) == 111);
}

int main() {
  check<<<1, 1>>>();
  return failures();
}
