// Cheap values do not wait in registers through a long stretch, if a kernel needs many.

// REQUIRES: tuning
// RUN: %ptx %s -o - | %assembled > %t.ptx
// RUN: after_barrier() { sed -n "/entry $1(/,/^}/p" $2 | sed -n '/bar.sync/,$p' | { grep -c 'xor.*, 85;' || true; }; }; \
// RUN:   test $(after_barrier crowded %t.ptx) -ge 8 && \
// RUN:   test $(after_barrier roomy %t.ptx) -eq 0 && \
// RUN:   ptxlower --disable-pass=lower-pressure %s -o %t.off && \
// RUN:   test $(after_barrier crowded %t.off) -eq 0

template <int Count> __device__ __forceinline__ void twice(volatile int *p) {
  int keys[Count];
#pragma unroll
  for (int i = 0; i < Count; ++i)
    keys[i] = p[i];
#pragma unroll
  for (int i = 0; i < Count; ++i)
    p[i] = keys[i] ^ 85;
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 600; ++i)
    p[i] = 0;
#pragma unroll
  for (int i = 0; i < Count; ++i) {
    p[i] = keys[i] ^ 85;
    p[i] = keys[i];
  }
}

extern "C" __global__ void crowded(int *p) { twice<32>(p); }
extern "C" __global__ void roomy(int *p) { twice<4>(p); }
