// Source that reaches faults of LLVM 22's backend gives the right values.

// DEFINE: %{build} = ptxlower-nvcc -arch=sm_80 -cudart=none %s -o %t %runtime
// RUN: %{build} && %on-each-device %t
// RUN: %{build} -G && %on-each-device %t

#include <cassert>
#include <cstdarg>

typedef int Triple __attribute__((ext_vector_type(3)));
typedef char Large __attribute__((vector_size(256), aligned(8)));

__device__ int target = 6;
__device__ struct { Triple first; int after; _Float16 half; int *pointer; } mixed = {{1, 2, 3}, 4, 5, &target};
__device__ Triple rows[2] = {{1, 2, 3}, {4, 5, 6}};
__device__ _Float16 half = 1.5;
__device__ __bf16 brain = 2.5;
__device__ unsigned _BitInt(65) wide = (unsigned _BitInt(65))1 << 64;
__device__ __align__(8) char bytes[300];

__global__ void initializers(int one) {
  assert(mixed.after == 4 && mixed.half == 5 && *mixed.pointer == 6 && rows[one].x == 4);
  assert(half == 1.5f && (float)brain == 2.5f && wide >> 64 == 1);
}

__global__ void overlap(int one) {
  for (int i = 0; i < 300; ++i)
    bytes[i] = i;
  *(Large *)(bytes + 8 * one) = *(Large *)(bytes + 8 * one - 8);
  for (int i = 0; i < 256; ++i)
    assert(bytes[8 + i] == (char)i);
}

// The compile would not end if it took twice as long for each round.
__global__ void permute(unsigned a, unsigned b) {
  unsigned x = a, y = b;
#pragma unroll
  for (int round = 0; round < 64; ++round) {
    unsigned next = __byte_perm(x, y, 0x4321);
    y = __byte_perm(x, y, 0x0765), x = next;
  }
  assert(x == a && y == b);
}

__global__ void library(float x) {
  assert(__builtin_lround(2.5 * x) == 3 && __builtin_llroundf(-2.5f * x) == -3 && __builtin_lrintf(2.5f * x) == 2);
  int exponent;
  float whole;
  assert(__builtin_frexpf(3 * x, &exponent) == 0.75f && exponent == 2 && __builtin_ldexp(x, exponent) == 4);
  assert(__builtin_modff(2.5f * x, &whole) == 0.5f && whole == 2);
  __builtin_sincosf(x - 1, &x, &whole);
  assert(x == 0 && whole++ == 1);
  int *cells = (int *)__builtin_alloca(8 * exponent);
  cells[exponent] = 7;
  assert(cells[(int)whole] == 7);
}

struct Padded { double value; char tag; };

__device__ __noinline__ int tags(int count, ...) {
  va_list values;
  va_start(values, count);
  char3 first = va_arg(values, char3);
  Padded second = va_arg(values, Padded);
  return first.z + second.tag + va_arg(values, int);
}

__global__ void variadic() {
  int (*volatile pointer)(int, ...) = tags;
  assert(pointer(3, char3{0, 0, 1}, Padded{0, 20}, 300) == 321);
}

int main() {
  variadic<<<1, 1>>>();
  initializers<<<1, 1>>>(1);
  overlap<<<1, 1>>>(1);
  permute<<<1, 1>>>(0x01234567, 0x89abcdef);
  library<<<1, 1>>>(1);
  return cudaDeviceSynchronize() != cudaSuccess;
}
