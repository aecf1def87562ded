// RUN: %device --cuda-gpu-arch=sm_90 -O3 -fcuda-short-ptr %s -o - | %assembled | FileCheck %s
// RUN: ptxlower -fcuda-short-ptr %s -o - | %assembled | FileCheck %s
// RUN: %ptx -DARRAYS %s -o - | %assembled > /dev/null
// RUN: not ptxlower -DARRAYS -fcuda-short-ptr %s -o - 2>&1 | FileCheck %s --check-prefix=ARRAYS

// CHECK-LABEL: .entry narrow(
// CHECK: atom{{.*}}.shared.add.u32 %r{{[0-9]+}}, [%r{{[0-9]+}}+8]
// CHECK: cp.async.ca.shared.global [%r{{[0-9]+}}], [%rd{{[0-9]+}}], 4
// CHECK: ld.shared.b32 %r{{[0-9]+}}, [%r{{[0-9]+}}
extern "C" __global__ void narrow(int *p) {
  __shared__ int tile[256];
  int *mine = tile + threadIdx.x;
  atomicAdd(mine + 2, 1);
  __nv_memcpy_async_shared_global_4(mine, p, 4);
  __syncthreads();
  *p = tile[threadIdx.y];
}

#ifdef ARRAYS
typedef __attribute__((address_space(3))) int *Shared;
template <class T> struct Pair { T both[2]; };
// ARRAYS: :[[@LINE+1]]:{{.*}} error: with -fcuda-short-ptr, clang miscompiles an array
__device__ Shared table[4];
__global__ void arrays() {
  // ARRAYS: :[[@LINE+1]]:{{.*}} error: with -fcuda-short-ptr
  Pair<Shared> pair = {};
  Shared alone = nullptr;
  Pair<int *> plain = {};
  // ARRAYS-NOT: error:
}
#endif
