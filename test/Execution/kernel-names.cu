// A kernel's symbol has the spelling of its own signature, whatever either side has met before.

// RUN: ptxlower-nvcc -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w %s %runtime -o %t
// RUN: %on-each-device %t
// RUN: %ptx -I%S/Inputs %s -o - | %assembled | FileCheck %s --implicit-check-not=Alias

#include "verify.h"

template <int N> struct Row {
  int Values[N];
};
struct Three {
  static constexpr int Size = 3;
};

#ifdef __CUDA_ARCH__
template <class T> struct Other {
  using Alias = T;
  Row<Alias::Size> Member;
};
#endif

template <class T> __device__ __noinline__ int last(Row<T::Size> R) { return opaque(R.Values[2]); }

// CHECK-DAG: .entry _Z1kI5ThreeEv3RowIXsrT_4SizeEE(
// CHECK-DAG: _Z4lastI5ThreeEi3RowIXsrT_4SizeEE(
template <class T> __global__ void k(Row<T::Size> R) { VERIFY(last<T>(R) == 7); }

int main() {
  k<Three><<<1, 1>>>({{5, 6, 7}});
  VERIFY(cudaGetLastError() == cudaSuccess);
  return failures();
}
