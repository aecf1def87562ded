#include "parts.cuh"
#include <cstdio>

#ifndef __NVCC__
#error Projects test this macro.
#endif

template <class F> __global__ void each(int *cells, F f) { cells[threadIdx.x] = f(threadIdx.x); }

int main() {
  int *cells, ten = 10;
  cudaMallocManaged(&cells, 5 * sizeof(int));
  cudaMemcpyToSymbol(offset, &ten, sizeof ten);
  each<<<1, 4>>>(cells, [] __device__(int x) { return scale(x, {1, 3.0}); });
  negate<<<1, 4>>>(cells);
  cudaDeviceSynchronize();
  printf("%d %d\n", sum(cells, 4), length(WORDS));
}
