//===- rtc_end.h - Turns the prelude into NVRTC's dialect -----------------===//

#ifdef __PTXLOWER_RTC_BEGIN
#define __PTXLOWER_RTC_READY

#undef uint32_t
#undef uint64_t
#undef int64_t
#undef cuuint32_t
#undef CUDA_VERSION
#undef INT_MAX
#undef INT_MIN
#undef HUGE_VAL
#undef HUGE_VALF
#undef FP_NAN
#undef FP_INFINITE
#undef FP_ZERO
#undef FP_SUBNORMAL
#undef FP_NORMAL
#undef numeric_limits
#undef forward
#undef nothrow_t
#undef powi
#undef powif

// Libraries reach for the host's headers wherever they see a host compiler.
#undef __clang__
#undef __GNUC__
#undef __linux__
#undef __unix__
#undef __x86_64__
#undef linux
#undef unix

#undef __CUDACC_VER_MAJOR__
#undef __CUDACC_VER_MINOR__
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#define __CUDACC_RTC__ 1
#ifdef __PTXLOWER_MINIMAL
#define __CUDACC_RTC_MINIMAL__ 1
#endif
#ifndef __CUDACC_RTC_INT128__
#undef __SIZEOF_INT128__
#endif

#include <nv/target>

#define offsetof(type, member) __builtin_offsetof(type, member)

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition)                                                      \
  ((condition)                                                                 \
       ? (void)0                                                               \
       : __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

namespace std {
#if !defined(__PTXLOWER_INITIALIZER_LIST) || __PTXLOWER_INITIALIZER_LIST
#define __NV_BUILTIN_INITIALIZER_LIST
template <class _T> class initializer_list {
  const _T *__first = nullptr;
  size_t __count = 0;

public:
  typedef _T value_type;
  typedef const _T &reference, &const_reference, *iterator, *const_iterator;
  typedef size_t size_type;
  constexpr size_t size() const noexcept { return __count; }
  constexpr const _T *begin() const noexcept { return __first; }
  constexpr const _T *end() const noexcept { return __first + __count; }
};
#endif

#if !defined(__PTXLOWER_MOVE_FORWARD) || __PTXLOWER_MOVE_FORWARD
#define __NV_BUILTIN_MOVE_FORWARD
template <class _T> struct __ptxlower_plain {
  typedef __remove_reference_t(_T) __type;
};
template <class _T>
constexpr typename __ptxlower_plain<_T>::__type &&move(_T &&__x) noexcept {
  return static_cast<typename __ptxlower_plain<_T>::__type &&>(__x);
}
template <class _T>
constexpr _T &&forward(typename __ptxlower_plain<_T>::__type &__x) noexcept {
  return static_cast<_T &&>(__x);
}
template <class _T>
constexpr _T &&forward(typename __ptxlower_plain<_T>::__type &&__x) noexcept {
  return static_cast<_T &&>(__x);
}
#endif
} // namespace std
#endif
