// Another module's kernel may hand an exported function a pointer to any state space.

// RUN: ptxlower-nvcc -arch=sm_90 --keep-device-functions -ptx %s -o - | %assembled | FileCheck %s

struct Context { int *scratch; };

// CHECK-LABEL: .func poke(
// CHECK-NOT: st.global
// CHECK: ret;
extern "C" __device__ __noinline__ void poke(Context *c) { *c->scratch = 1; }
__global__ void k() {}
