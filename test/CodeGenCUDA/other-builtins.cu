// Builtins outside the table are still clang's, and a redeclaration is harmless.
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

extern "C" __device__ void __syncthreads();

// CHECK-LABEL: .entry k(
// CHECK: %laneid
// CHECK: bar.sync 0
// CHECK: membar.gl
extern "C" __global__ void k(int *p) {
  *p = __nvvm_read_ptx_sreg_laneid();
  ::__syncthreads();
  __nvvm_membar_gl();
}
