// OpenMP's directives are GCC's to compile. A file without any stays ours.

// RUN: PTXLOWER_FALLBACK=1 ptxlower-nvcc -Xcompiler -fopenmp -DPARALLEL %s -cudart none %runtime -o %t 2>&1 | grep 'nvcc compiled.*OpenMP'
// RUN: %on-each-device %t
// RUN: not ptxlower-nvcc -Xcompiler -fopenmp -DPARALLEL -c %s -o %t.o 2>&1 | grep 'error.*OpenMP'
// RUN: ptxlower-nvcc -Xcompiler -fopenmp %s -cudart none %runtime -o %t && %on-each-device %t

#include <omp.h>

#if !defined(_OPENMP) && !defined(__CUDA_ARCH__)
#error The flag defines the macro.
#endif

__global__ void k() {}

int main() {
  int threads = 3;
#ifdef PARALLEL
#pragma omp parallel num_threads(3) reduction(+ : threads)
  threads += omp_get_thread_num() - 1;
#endif
  k<<<1, 1>>>();
  return threads != 3 || omp_in_parallel() || cudaDeviceSynchronize();
}
