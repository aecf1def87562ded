//===- early.h - Seen before the toolkit's headers ------------------------===//

// Stops a plain clang from compiling the output of -E in its own way.
typedef decltype(__compile_this_with_the_ptxlower_plugin) __ptxlower_is_present;

// Clang's sqrtf calls this libdevice function, which ignores fast math. The
// builtin is correctly rounded unless the flags say otherwise.
#define __nv_sqrtf __ptxlower_sqrtf
extern "C" inline
    __attribute__((device, always_inline)) float __ptxlower_sqrtf(float __x) {
  return __builtin_sqrtf(__x);
}

// The GPU's own is 8, which would give the two sides different layouts.
#ifdef __CUDA_ARCH__
#undef __BIGGEST_ALIGNMENT__
#define __BIGGEST_ALIGNMENT__ 16
#endif

// CUDA 13.2 needs this, which the first releases of clang 22 lack.
#if !defined(_NV_RSQRT_SPECIFIER) && __GLIBC_MINOR__ >= 42
#define _NV_RSQRT_SPECIFIER noexcept(true)
#elif !defined(_NV_RSQRT_SPECIFIER)
#define _NV_RSQRT_SPECIFIER
#endif

// With extended lambdas, the toolkit includes <new> before clang declares
// these.
extern "C" {
__attribute__((device, nothrow, malloc)) void *malloc(__SIZE_TYPE__);
__attribute__((device, nothrow)) void free(void *);
}

// Clang includes this header of cuRAND for every program, with macros such as
// THREAD_NUM. Its guard keeps it out until the program asks for it.
#define CURAND_MTGP32_KERNEL_H

// nvcc includes this for every program.
#include <assert.h>

// The frontend has given the type the host's size.
#undef __SIZEOF_LONG_DOUBLE__
#define __SIZEOF_LONG_DOUBLE__ 16

// intrinsics.h has a better clock(); the C library keeps its own.
#include <time.h>
#define clock __clang_clock

// Clang would give the built-in variables types of their own. A pass replaces
// their uses, and they are weak so that the host needs no definition either.
#define __CUDA_BUILTIN_VARS_H
struct uint3;
struct dim3;
extern "C" {
extern const __attribute__((device, weak)) uint3 threadIdx, blockIdx;
extern const __attribute__((device, weak)) dim3 blockDim, gridDim;
}
__attribute__((device)) const int warpSize = 32;

// Clang's wrapper goes on to define the members of those types.
#define __PTXLOWER_UNUSED_TYPE(name)                                           \
  struct __cuda_builtin_##name##_t {                                           \
    unsigned x, y, z;                                                          \
    __attribute__((device)) operator dim3() const;                             \
    __attribute__((device)) operator uint3() const;                            \
  };
__PTXLOWER_UNUSED_TYPE(threadIdx)
__PTXLOWER_UNUSED_TYPE(blockIdx)
__PTXLOWER_UNUSED_TYPE(blockDim)
__PTXLOWER_UNUSED_TYPE(gridDim)

// cooperative_groups.h asks for this where the compiler is not nvcc.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE
