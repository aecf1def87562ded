// Contended atomics, and message passing.

#ifndef __NVCC__
typedef _Float16 real16;
typedef __bf16 brain16;
#endif

// Thread i of 256 brings this value; half of them are above the sign bit.
template <class T> __device__ T value() { return T((threadIdx.x + 1) * 0x9E3779B97F4A7C15ull >> (64 - 8 * sizeof(T))); }

template <class T, int Scope> __device__ void integers(T *cells) {
  __scoped_atomic_fetch_add(cells + 0, value<T>(), __ATOMIC_RELAXED, Scope);
  __scoped_atomic_fetch_sub(cells + 1, value<T>(), __ATOMIC_ACQUIRE, Scope);
  __scoped_atomic_fetch_xor(cells + 2, value<T>(), __ATOMIC_RELEASE, Scope);
  __scoped_atomic_fetch_or(cells + 3, value<T>() & 0x55, __ATOMIC_ACQ_REL, Scope);
  __scoped_atomic_fetch_and(cells + 4, value<T>() | 0x55, __ATOMIC_SEQ_CST, Scope);
  __scoped_atomic_fetch_min(cells + 5, value<T>(), __ATOMIC_RELAXED, Scope);
  __scoped_atomic_fetch_max(cells + 6, value<T>(), __ATOMIC_RELAXED, Scope);
  for (T seen = 0; !__scoped_atomic_compare_exchange_n(cells + 7, &seen, T(seen + 1), true, __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope);) {}
  // What was swapped out, and what stays, add up to all that went in.
  T old = __scoped_atomic_exchange_n(cells + 8, value<T>(), __ATOMIC_RELAXED, Scope);
  __scoped_atomic_fetch_add(cells + 9, old, __ATOMIC_RELAXED, Scope);
}

#define INTEGERS(name, T) \
  extern "C" __global__ void name(T *cells) { \
    integers<T, __MEMORY_SCOPE_WRKGRP>(cells); \
    integers<T, __MEMORY_SCOPE_CLUSTR>(cells + 10); \
    integers<T, __MEMORY_SCOPE_DEVICE>(cells + 20); \
    integers<T, __MEMORY_SCOPE_SYSTEM>(cells + 30); \
  }
INTEGERS(s8, signed char)
INTEGERS(u8, unsigned char)
INTEGERS(s16, short)
INTEGERS(u16, unsigned short)
INTEGERS(s32, int)
INTEGERS(u32, unsigned)
INTEGERS(s64, long)
INTEGERS(u64, unsigned long)

extern "C" __global__ void named(unsigned *cells) {
  __shared__ unsigned top;
  top = 0;
  __syncthreads();
  atomicMax_block(&top, value<unsigned>());
  atomicMax_system(cells + 1, value<unsigned>());
  atomicMin_block(cells + 2, value<unsigned>());
  atomicInc(cells + 3, 99);
  atomicDec_system(cells + 4, 99);
  __syncthreads();
  cells[0] = top;
}

// 256 threads add 1 to each, which every type counts exactly.
extern "C" __global__ void reals(double *out) {
  __shared__ real16 h;
  __shared__ brain16 b;
  __shared__ float f, top;
  h = 0, b = 0, f = 0, top = 0;
  __syncthreads();
  __scoped_atomic_fetch_add(&h, real16(1), __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __scoped_atomic_fetch_add(&b, brain16(1), __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __scoped_atomic_fetch_max(&top, threadIdx.x + 1.f, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  atomicAdd_block(&f, 1);
  atomicAdd_system(out, 1);
  __syncthreads();
  out[1] = float(h), out[2] = float(b), out[3] = f, out[4] = top;
}

#if __CUDA_ARCH__ >= 900
extern "C" __global__ void wide(unsigned __int128 *sum, float4 *vector) {
  __atomic_fetch_add(sum, ~0ull, __ATOMIC_RELAXED);
  atomicAdd(vector, float4{1, 2, 3, 4});
}
#endif

// Two blocks take turns; each must see what the other wrote before its release.
extern "C" __global__ void message(int *turn, int *payload, int *errors) {
  if (threadIdx.x)
    return;
  for (int round = blockIdx.x; round < 2000; round += 2) {
    while (__nv_atomic_load_n(turn, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE) != round) {}
    for (int i = 0; i < 1024; i += 64)
      errors[blockIdx.x] += payload[i]++ != round;
    __nv_atomic_store_n(turn, round + 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  }
}
