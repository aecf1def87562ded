// Under -G, a recursion needs no more stack than with nvcc, each variable has a place, and no product is fused.

// RUN: frame() { $1 -G -w -arch=sm_90 -cubin %s -o %t.cubin -Xptxas=-v 2>&1 | grep -A1 'for _Z5depth' | grep -oP '\d+(?= bytes stack)'; }; \
// RUN:   test $(frame nvcc) -ge $(frame ptxlower-nvcc)
// RUN: llvm-dwarfdump --name=step --name=product --name=unused %t.cubin | grep -c DW_AT_location | grep -x 3
// RUN: %ptx -G -w --use_fast_math %s -o - | FileCheck %s --implicit-check-not=fma.rn

// CHECK: mul.rn
__device__ float depth(const float *Values, long Count, float Scale) {
  long step = Count / 2, Rest = Count - step;
  int unused = Count * 3;
  float product = *Values * Scale;
  if (Count < 2)
    return product + Scale;
  return depth(Values, step, Scale) + depth(Values + step, Rest, product);
}

__global__ void k(float *P, long N) { *P = depth(P, N, 2); }
