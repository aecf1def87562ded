//===- allocation.h - The device heap -------------------------------------===//

// Clang has new and delete for the device, but only once this is included.
#include <new>

#ifdef __PTXLOWER_RTC_BEGIN
#define __PTXLOWER_HEAP(brackets)                                              \
  inline __device__ void *operator new brackets(size_t __size) {               \
    return ::malloc(__size ? __size : 1);                                      \
  }                                                                            \
  inline __device__ void *operator new brackets(size_t, void *__p) noexcept {  \
    return __p;                                                                \
  }                                                                            \
  inline __device__ void operator delete brackets(void *__p) noexcept {        \
    ::free(__p);                                                               \
  }                                                                            \
  inline __device__ void operator delete brackets(void *__p,                   \
                                                  size_t) noexcept {           \
    ::free(__p);                                                               \
  }                                                                            \
  inline __device__ void operator delete brackets(void *, void *) noexcept {}
__PTXLOWER_HEAP()
__PTXLOWER_HEAP([])
#endif

extern "C" {
__device__ void *__cuda_syscall_aligned_malloc(size_t, size_t);
__PTXLOWER_DEVICE void *__nv_aligned_device_malloc(size_t __size,
                                                   size_t __alignment) {
  return __cuda_syscall_aligned_malloc(__size, __alignment);
}
}

#ifdef __cpp_aligned_new
#define __PTXLOWER_ALIGNED(brackets)                                           \
  inline __device__ void *operator new brackets(                               \
      size_t __size, std::align_val_t __alignment) {                           \
    return __nv_aligned_device_malloc(__size ? __size : 1,                     \
                                      (size_t)__alignment);                    \
  }                                                                            \
  inline __device__ void operator delete brackets(void *__p,                   \
                                                  std::align_val_t) noexcept { \
    ::free(__p);                                                               \
  }                                                                            \
  inline __device__ void operator delete brackets(void *__p, size_t,           \
                                                  std::align_val_t) noexcept { \
    ::free(__p);                                                               \
  }
__PTXLOWER_ALIGNED()
__PTXLOWER_ALIGNED([])
#endif
