// REQUIRES: tuning
// RUN: ptxlower --emit=llvm %s -o %t.ll
// RUN: count_in() { sed -n "/@$1(/,/^}/p" %t.ll | grep -c "$2"; }; \
// RUN:   test $(count_in huge 'call.*fma') -eq 256 && \
// RUN:   test $(count_in modest 'call.*fma') -eq 512 && \
// RUN:   test $(count_in needs_constants 'call.*asm') -eq 6144 && \
// RUN:   test $(count_in uniform_count 'call.*shfl') -eq 5 && \
// RUN:   test $(count_in divergent_count 'call.*shfl') -eq 1 && \
// RUN:   test $(count_in with_assembly 'call.*cvt') -eq 5 && \
// RUN:   test $(count_in forbidden 'call.*shfl') -eq 1

template <int Trips> __device__ __forceinline__ void chain(volatile float *p) {
#pragma unroll
  for (int i = 0; i < Trips; ++i)
    p[0] = __builtin_fmaf(p[1], p[2], 1);
}

extern "C" __global__ void huge(float *p) { chain<2048>(p); }
extern "C" __global__ void modest(float *p) { chain<512>(p); }

extern "C" __global__ void needs_constants() {
#pragma unroll
  for (int i = 0; i < 2048; ++i) {
    asm volatile("nanosleep.u32 %0;" ::"n"(i));
    asm volatile("nanosleep.u32 1;");
    asm volatile("nanosleep.u32 2;");
  }
}

extern "C" __global__ void uniform_count(int *p, int n) {
  for (int i = 0; i < n; ++i)
    *p = __shfl_sync(~0u, *p, i);
}

extern "C" __global__ void divergent_count(int *p) {
  for (int i = 0; i < threadIdx.x; ++i)
    *p = __shfl_sync(__activemask(), *p, i);
}

extern "C" __global__ void forbidden(int *p, int n) {
#pragma unroll 1
  for (int i = 0; i < n; ++i)
    *p = __shfl_sync(~0u, *p, i);
}

extern "C" __global__ void with_assembly(float *sum, const short *halves, int n) {
  float total = 0;
  for (int i = threadIdx.x; i < n; i += 256) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(halves[i]));
    total += value;
  }
  *sum = total;
}
