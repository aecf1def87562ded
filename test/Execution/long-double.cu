// Both sides lay long double out alike, and the device computes with it as with a double.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --no-compress -cudart=none -w %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: ptxlower-nvcc %{build} -G && %on-each-device %t

#include "verify.h"
#include <cfloat>
#include <cstddef>

union Widest {
  long double Aligns;
  int Value;
};
struct Holder {
  char Tag;
  Widest Storage;
};

__device__ __noinline__ long double half(long double X) { return X / 2; }

__global__ void compute() {
  const long double Table[] = {0.1L, -2.5L, 1e4000L, 1e-4000L};
  VERIFY((double)Table[opaque(0)] == 0.1 && (int)Table[opaque(1)] == -2);
  VERIFY(isinf((double)Table[opaque(2)]) && (double)Table[opaque(3)] == 0);
  for (double X : {0.0, -0.0, 1.0, -0.1, DBL_MAX, DBL_MIN, DBL_MIN / 3, 5e-324, -HUGE_VAL}) {
    long double Wide = opaque<long double>(opaque(X));
    VERIFY(__double_as_longlong(Wide) == __double_as_longlong(X));
    VERIFY((double)half(Wide) == X / 2 && (Wide < 0) == (X < 0) && (float)-Wide == (float)-X);
  }
  VERIFY(isnan((double)opaque<long double>(opaque(NAN))));
  VERIFY(opaque<long double>(opaque(7)) == 7.0L);
}

int main() {
  compute<<<1, 1>>>();
  return failures();
}

static_assert(sizeof(Holder) == 32 && offsetof(Holder, Storage) == 16);
static_assert(sizeof(std::max_align_t) == 32 && alignof(std::max_align_t) == 16);
