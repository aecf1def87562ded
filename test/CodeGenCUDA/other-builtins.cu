// Builtins outside the table are still clang's, and a redeclaration is harmless.
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s
// RUN: %cuda --cuda-gpu-arch=sm_90 -c %s -o %t.o

extern "C" __device__ void __syncthreads();

// As with clang's own, a generic operand takes a pointer of any address space.
__device__ int add(__attribute__((address_space(3))) int *p) { return __nvvm_atom_add_gen_i(p, 1); }

// CHECK-LABEL: .entry k(
// CHECK: %laneid
// CHECK: bar.sync 0
// CHECK: membar.gl
extern "C" __global__ void k(int *p) {
  *p = __nvvm_read_ptx_sreg_laneid();
  ::__syncthreads();
  __nvvm_membar_gl();
}
