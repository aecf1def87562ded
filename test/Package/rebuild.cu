// Each rebuild gives the uncached object, in each standard that the toolchain has.

#include <chrono>
#include <cub/block/block_reduce.cuh>

// DEFINE: %{build} = ptxlower-nvcc -std=$standard -c %s
// RUN: for standard in c++17 c++20; do \
// RUN:   PTXLOWER_FLAGS=no-cache %{build} -o %t.plain.o || exit 1; \
// RUN:   for flags in '' '' no-result-cache no-result-cache no-result-cache; do \
// RUN:     PTXLOWER_FLAGS=$flags %{build} -o %t.o && cmp %t.o %t.plain.o || exit 1; done; \
// RUN:   PTXLOWER_FLAGS="cache-remarks no-result-cache" %{build} -o %t.o 2>&1 | grep -c hit | grep -x 2 || exit 1; \
// RUN: done
// REQUIRES: corner

__global__ void sum(int *values) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  values[threadIdx.x] = Reduce(storage).Sum(values[threadIdx.x]);
}
