#include "threads.h"
#include <cstdio>

__global__ void count(unsigned *total) {
  __nv_atomic_add(total, 1u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
}

int main() {
  unsigned *total = nullptr;
  if (cudaMallocManaged(&total, sizeof *total) != cudaSuccess) {
    std::puts("no GPU");
    return 0;
  }
  *total = 0;
  count<<<1, Threads>>>(total);
  cudaDeviceSynchronize();
  std::printf("%u threads\n", *total);
}
