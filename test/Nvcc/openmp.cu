// Host code runs on GCC's OpenMP runtime, whoever links it.

// RUN: ptxlower-nvcc -O2 -Xcompiler -fopenmp -c %s -o %t.o
// RUN: nvcc -Xcompiler -fopenmp %t.o -cudart none %runtime -o %t && %on-each-device %t
// RUN: ptxlower-nvcc -Xcompiler -fopenmp %s -cudart none %runtime -o %t && %on-each-device %t

#include <cassert>
#include <omp.h>

__global__ void k() {}

int main() {
  long sum = 0;
  int seen = 0, last = -1, once = 0, next = 0, cells[100] = {};
#pragma omp parallel num_threads(3)
  {
#pragma omp critical
    seen |= 1 << omp_get_thread_num();
#pragma omp single
    once += omp_get_num_threads();
#pragma omp for reduction(+ : sum) lastprivate(last)
    for (int i = 0; i < 100; ++i)
      sum += last = i;
    assert(sum == 4950 && last == 99);
#pragma omp for schedule(static, 7)
    for (unsigned long i = 0; i < 100; ++i)
      ++cells[i];
#pragma omp for schedule(dynamic, 3)
    for (int i = 99; i >= 0; i -= 2)
      ++cells[i], ++cells[i - 1];
#pragma omp for
    for (unsigned i = 0; i < 2; ++i)
      cells[i] += 10;
#pragma omp for ordered schedule(dynamic)
    for (int i = 0; i < 20; ++i)
#pragma omp ordered
      assert(next++ == i);
#pragma omp sections
    {
#pragma omp section
      cells[0] -= 10;
#pragma omp section
      cells[1] -= 10;
    }
    // Each thread has a team of its own for these.
    int mine = 0;
#pragma omp parallel for reduction(+ : mine)
    for (int i = 0; i < 10; ++i)
      mine += i;
#pragma omp parallel for reduction(+ : mine) if (seen < 0)
    for (int i = 0; i < 10; ++i)
      mine += i;
    assert(mine == 90);
  }
  for (int cell : cells)
    assert(cell == 2);
  k<<<1, 1>>>();
  return !(seen == 7 && once == 3 && next == 20) || cudaDeviceSynchronize();
}
