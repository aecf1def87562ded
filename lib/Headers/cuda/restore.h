//===- restore.h - Undoes the renaming of set_aside.h and early.h ---------===//

#undef __ldcg
#undef __ldcs
#undef __ldcv
#undef __stwt
#undef atomicAdd
#undef atomicAdd_block
#undef atomicAdd_system
#undef __nv_associate_access_property
#undef clock
#undef __nv_sqrtf
#undef CURAND_MTGP32_KERNEL_H

// Clang leaves this behind as 0, which `#ifdef` would take for fast math.
#if defined(__USE_FAST_MATH__) && !__USE_FAST_MATH__
#undef __USE_FAST_MATH__
#endif

extern "C" __device__ float __nv_sqrtf(float);

#define __PTXLOWER_DEVICE inline __attribute__((device, always_inline))
#define __PTXLOWER_GLOBAL __attribute__((address_space(1)))
