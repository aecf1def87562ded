// Accesses that nvcc keeps aligned, and addresses that no initializer of PTX can hold.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w  %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: ptxlower-nvcc %{build} -G && %on-each-device %t
// RUN: nvcc %{build} -DNVCC && %on-each-device %t
// RUN: ptxlower-nvcc -arch=sm_90 -I%S/Inputs -ptx %s -o - | %assembled > /dev/null

#include "verify.h"
#include <cstdarg>
#include <cstring>

struct __attribute__((packed)) Record { char tag; int value; float2 pair; };
struct Holder { int value; __device__ Holder(const int &from) : value(from) {} };
__device__ __noinline__ int read(const int &x) { return x; }
__device__ __noinline__ float operator-(const float2 &a, const float2 &b) { return a.y - b.x; }

__global__ void packed(const Record *r) {
  const int &kept = r->value;
  VERIFY(read(r->value) == 42 && read(kept) == 42 && Holder(r->value).value == 42);
  VERIFY(r->pair - r->pair == 2);
}

__global__ void bytes(int *misaligned) {
  int value;
  __builtin_memcpy(&value, misaligned, 4);
  VERIFY(value == 42);
  __builtin_memset(misaligned, 1, 4);
  memcpy(&value, misaligned, 4);
  VERIFY(value == 0x01010101);
}

struct Eight { float a[8]; };
__device__ __noinline__ float last(const float4 *p) { float4 v = *p; return v.x + v.w; }
__global__ void parameters(int n, Eight e) {
  float4 first = *(float4 *)e.a, chosen = ((float4 *)e.a)[n];
  VERIFY(first.x + first.y + first.z + first.w == 10 && chosen.x + chosen.y + chosen.z + chosen.w == 26);
}
__global__ void passedOn(int n, Eight e) { VERIFY(last((float4 *)e.a + n) == 13); }

__global__ void buffers(int steps) {
  __shared__ int a[2], b[2], c[2], d[2];
  int *pair[2] = {a, b};
  struct { int size, *data; } all[] = {{1, a}, {1, b}, {2, c}, {2, d + 1}};
  for (int i = 0; i < 4; ++i)
    *all[(i + steps) % 4].data = i;
  int *chosen;
  switch (steps) {
  case 0: chosen = a; break;
  case 1: chosen = b; break;
  case 2: chosen = d; break;
  case 3: chosen = c; break;
  default: chosen = a + 1;
  }
  VERIFY(*pair[steps & 1] == 2 && *chosen == 3);
}

// The simulator cannot run nvcc's variadic calls.
#ifndef NVCC
__device__ __noinline__ int total(int count, ...) {
  va_list rest;
  va_start(rest, count);
  int sum = 0;
  while (count--)
    sum += *va_arg(rest, int *);
  va_end(rest);
  return sum;
}
__global__ void variadic(int x) {
  __shared__ int y;
  y = 2;
  VERIFY(total(2, &x, &y) == 7);
}
#endif

int main() {
  Record *r;
  cudaMallocManaged(&r, sizeof *r);
  *r = {0, 42, {1, 3}};
  packed<<<1, 1>>>(r);
  bytes<<<1, 1>>>((int *)((char *)r + 1));
  Eight e = {{1, 2, 3, 4, 5, 6, 7, 8}};
  parameters<<<1, 1>>>(1, e);
#ifndef NVCC
  passedOn<<<1, 1>>>(1, e);
  variadic<<<1, 1>>>(5);
#endif
  buffers<<<1, 1>>>(3);
  return failures();
}
