// Large kernels are compiled one by one, and still share their module's variables.

// DEFINE: %{build} = -arch=sm_90 --no-compress -cudart=none -w %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t | FileCheck %s
// RUN: %ptx -rdc=true %s -o - | %assembled -c > /dev/null
// RUN: ptxlower-nvcc %{build} -DPUBLISH && %on-each-device %t | FileCheck %s
// RUN: rm -rf %t.cache && cp %s %t.cu
// DEFINE: %{cached} = env PTXLOWER_CACHE_DIR=%t.cache PTXLOWER_FLAGS=cache-remarks %ptx %t.cu -o %t.ptx
// RUN: %{cached} && echo '__global__ void added() {}' >> %t.cu
// RUN: %{cached} 2>&1 | grep '3 of 3 large kernels'
// CHECK: first 7
// CHECK: second 9

#include <cassert>
#include <cstdio>

#define TWICE(X) X X
// It makes a kernel large.
#define FILL(P) TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE((P)[1] = (P)[1] + 1;)))))))

__device__ volatile int scratch[2];
__device__ int counter;
__constant__ int factors[4] = {2, 3, 5, 7};
__device__ float cast[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__device__ const int *published;
__managed__ int managed = 4;

__device__ int &remembered() {
  static int value;
  return value;
}
__device__ const int *table() {
  static const int values[] = {10, 20, 30, 40};
  return values;
}
__device__ __forceinline__ int exchange(int value) {
  __shared__ int words[32];
  words[threadIdx.x] = value;
  __syncthreads();
  return words[31 - threadIdx.x];
}
__device__ __forceinline__ int choose(int key) {
  switch (key) {
  case 0: return 17;
  case 1: return 4;
  case 2: return 93;
  case 3: return 8;
  case 4: return 51;
  default: return 0;
  }
}
__device__ __noinline__ int called(int value) { return exchange(value); }

__device__ const int *seen;
__global__ void first(int index) {
  FILL(scratch)
  assert(exchange(threadIdx.x) == 31 - threadIdx.x);
  assert(choose(index) == 8 && table()[index] == 40);
  if (threadIdx.x)
    return;
  remembered() = 11;
  counter = factors[index];
  seen = table();
  printf("first %d\n", counter);
#ifdef PUBLISH
  published = &factors[index];
#else
  published = &counter;
#endif
}

__global__ void second(int index) {
  FILL(scratch)
  extern __shared__ float dynamic[];
  reinterpret_cast<float4 *>(dynamic)[threadIdx.x] = reinterpret_cast<float4 *>(cast)[index];
  assert(exchange(2) == 2 && dynamic[4 * (31 - threadIdx.x) + 1] == 6);
  assert(remembered() == 11 && seen == table() && *published == 7 && choose(index + 1) == 93);
  if (!threadIdx.x)
    printf("second %d\n", counter + factors[index - 1]);
}

// LLVM's own description of this builtin is wrong.
__global__ void __cluster_dims__(1) mapped(int rank) {
  FILL(scratch)
  __shared__ int cell;
  int *alias = static_cast<int *>(__cluster_map_shared_rank(&cell, rank));
  cell = 5;
  *alias = 1;
  assert(cell == 1);
}

// These stay in the module.
__global__ void small() { assert(exchange(3) == 3 && remembered() == 11 && *published == 7); }
__global__ void calls() {
  FILL(scratch)
  assert(called(threadIdx.x) == 31 - threadIdx.x && managed == 4);
}

int main() {
  first<<<1, 32>>>(3);
  second<<<1, 32, 32 * sizeof(float4)>>>(1);
  mapped<<<1, 1>>>(0);
  small<<<1, 32>>>();
  calls<<<1, 32>>>();
  return cudaDeviceSynchronize();
}
