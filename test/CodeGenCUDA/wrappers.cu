// REQUIRES: tuning
// RUN: ptxlower --emit=llvm %s -o /dev/null -mllvm -print-before=always-inline -mllvm -print-module-scope 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='{{@.*}}fetch_builtin' --implicit-check-not=@inner --implicit-check-not=@outer
// RUN: ptxlower -O0 %s -o - | %assembled | FileCheck %s --check-prefix=O0

extern "C" {
inline __device__ int inner(int x) { return x + threadIdx.x; }
inline __device__ int outer(int x) { return inner(x) * 3; }

inline __device__ __noinline__ int forbidden(int x) { return x + 1; }
__device__ __attribute__((weak)) int replaceable(int x) { return x + 2; }
inline __device__ int endless(int x) { return endless(x + 1) * 5; }

// CHECK: define {{.*}} @k(
// CHECK: call {{.*}} @llvm.nvvm.read.ptx.sreg.tid.x
// CHECK: call {{.*}} @forbidden(
// CHECK: call {{.*}} @replaceable(
// CHECK: call {{.*}} @endless(
// O0: .func {{.*}} outer(
__global__ void k(int *p) { *p = endless(replaceable(forbidden(outer(*p)))); }
}
