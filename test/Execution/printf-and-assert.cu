// RUN: ptxlower-nvcc -arch=sm_80 -cudart=none %s -o %t %runtime
// RUN: %on-each-device %t 2>&1 | FileCheck %s
// RUN: nvcc -arch=sm_80 -cudart=none %s -o %t.nvcc %runtime
// RUN: %on-each-device %t.nvcc 2>&1 | FileCheck %s

#include <cassert>
#include <cstdio>

__global__ void report(short small, float real, long long wide) {
  printf("%d %5.2f %llx %s %c%%\n", small, real, wide, "text", 'c');
  assert(small > 0);
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  report<<<1, 1>>>(7, 1.5f, 1ll << 40);
  printf("status %d\n", cudaDeviceSynchronize());
  // CHECK: 7 1.50 10000000000 text c%
  // CHECK-NEXT: status 0
  report<<<1, 1>>>(-7, 0, 0);
  printf("status %d\n", cudaDeviceSynchronize());
  // CHECK: printf-and-assert.cu:11: {{.*}}small > 0
  // CHECK: status 710
}
