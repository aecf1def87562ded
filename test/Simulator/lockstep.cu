// With PTXSIM_LOCKSTEP, lanes join again after branches, loops and calls, and one that spins lets the others run.

// DEFINE: %{build} = -arch=sm_80 -cudart=none %s -o %t %runtime
// RUN: ptxlower-nvcc %{build} && env PTXSIM_LOCKSTEP=1 %on-simulator %t && not %on-simulator %t
// RUN: nvcc %{build} && env PTXSIM_LOCKSTEP=1 %on-simulator %t

#include <cassert>

__device__ __noinline__ int steps(int n) { return n < 2 ? 0 : 1 + steps(n % 2 ? 3 * n + 1 : n / 2); }

__global__ void k(int *out) {
  __shared__ volatile int cells[64];
  __shared__ int lock;
  int lane = threadIdx.x;
  cells[lane] = lane, cells[lane + 32] = lock = 0;
  for (int distance = 16; distance; distance /= 2)
    if (lane < distance)
      cells[lane] += cells[lane + distance];
  assert(cells[0] == 496);

  for (int i = 0; i < lane; ++i)
    atomicAdd(out, i % 3 ? steps(i) : 1);
  assert(__activemask() == ~0u);

  while (atomicCAS(&lock, 0, 1))
    ;
  ++cells[32];
  atomicExch(&lock, 0);
  __syncwarp();
  assert(cells[32] == 32);
}

int main() {
  int *out;
  cudaMalloc(&out, 4);
  k<<<1, 32>>>(out);
  return cudaDeviceSynchronize() != cudaSuccess;
}
