//===- math.h - Math functions that clang's headers lack ------------------===//

// Clang declares these, and never defines them.
static __PTXLOWER_DEVICE double nan(const char *__tag) {
  return __nv_nan((const signed char *)__tag);
}
static __PTXLOWER_DEVICE float nanf(const char *__tag) {
  return __nv_nanf((const signed char *)__tag);
}

__PTXLOWER_DEVICE int __signbit(double __x) { return __signbitd(__x); }

__PTXLOWER_DEVICE float __tanhf(float __x) {
  __asm__("tanh.approx.f32 %0, %0;" : "+f"(__x));
  return __x;
}

// Before the toolkit had these, a program could have its own.
#if CUDART_VERSION >= 13050
__PTXLOWER_DEVICE float __sin2pif(float __x) {
  __asm__("sin.approx.2pi.ftz.f32 %0, %0;" : "+f"(__x));
  return __x;
}
__PTXLOWER_DEVICE float __cos2pif(float __x) {
  __asm__("cos.approx.2pi.ftz.f32 %0, %0;" : "+f"(__x));
  return __x;
}
__PTXLOWER_DEVICE void __sincos2pif(float __x, float *__sine, float *__cosine) {
  *__sine = __sin2pif(__x);
  *__cosine = __cos2pif(__x);
}
#endif

// For an exponent beyond int, clang's take no heed of zero, infinity or NaN.
#define __PTXLOWER_SCALE(T, name, scale)                                       \
  static __PTXLOWER_DEVICE T name(T __x, long __n)                             \
      __attribute__((enable_if(true, ""))) {                                   \
    return scale(__x, __n > INT_MAX   ? INT_MAX                                \
                      : __n < INT_MIN ? INT_MIN                                \
                                      : __n);                                  \
  }
__PTXLOWER_SCALE(double, scalbln, __nv_scalbn)
__PTXLOWER_SCALE(float, scalbln, __nv_scalbnf)
__PTXLOWER_SCALE(float, scalblnf, __nv_scalbnf)

#ifndef __PTXLOWER_RTC_BEGIN
// With nvcc these are pow(double, double). enable_if outranks clang's
// overloads, which square repeatedly.
static __PTXLOWER_DEVICE double pow(float __x, int __n)
    __attribute__((enable_if(true, ""))) {
  return __nv_pow(__x, __n);
}
static __PTXLOWER_DEVICE double pow(double __x, int __n)
    __attribute__((enable_if(true, ""))) {
  return __nv_pow(__x, __n);
}
namespace std {
using ::pow;
using ::scalbln;
using ::scalblnf;
} // namespace std

// nvcc includes this for every program; it has isnan and its kin for the host.
#include <math.h>

// On the host, min and max take the same pairs of types as on the device.
#define __PTXLOWER_MIN_MAX(A, B, R)                                            \
  static inline __host__ R min(A __a, B __b) {                                 \
    return (R)__b < (R)__a ? __b : __a;                                        \
  }                                                                            \
  static inline __host__ R max(A __a, B __b) {                                 \
    return (R)__a < (R)__b ? __b : __a;                                        \
  }
#define __PTXLOWER_INTEGER_MIN_MAX(T)                                          \
  __PTXLOWER_MIN_MAX(T, T, T)                                                  \
  __PTXLOWER_MIN_MAX(T, unsigned T, unsigned T)                                \
  __PTXLOWER_MIN_MAX(unsigned T, T, unsigned T)                                \
  __PTXLOWER_MIN_MAX(unsigned T, unsigned T, unsigned T)
#define __PTXLOWER_FLOAT_MIN_MAX(A, B, R, suffix)                              \
  static inline __host__ R min(A __a, B __b) {                                 \
    return __builtin_fmin##suffix(__a, __b);                                   \
  }                                                                            \
  static inline __host__ R max(A __a, B __b) {                                 \
    return __builtin_fmax##suffix(__a, __b);                                   \
  }
__PTXLOWER_INTEGER_MIN_MAX(int)
__PTXLOWER_INTEGER_MIN_MAX(long)
__PTXLOWER_INTEGER_MIN_MAX(long long)
__PTXLOWER_FLOAT_MIN_MAX(float, float, float, f)
__PTXLOWER_FLOAT_MIN_MAX(float, double, double, )
__PTXLOWER_FLOAT_MIN_MAX(double, float, double, )
__PTXLOWER_FLOAT_MIN_MAX(double, double, double, )

#define __PTXLOWER_ON_HOST(result, name, parameters, ...)                      \
  static inline __host__ result name parameters { return __VA_ARGS__; }
#define __PTXLOWER_NAMED_MIN_MAX(prefix, T)                                    \
  __PTXLOWER_ON_HOST(T, prefix##min, (T __a, T __b), min(__a, __b))            \
  __PTXLOWER_ON_HOST(T, prefix##max, (T __a, T __b), max(__a, __b))
__PTXLOWER_NAMED_MIN_MAX(u, unsigned)
__PTXLOWER_NAMED_MIN_MAX(ll, long long)
__PTXLOWER_NAMED_MIN_MAX(ull, unsigned long long)
__PTXLOWER_ON_HOST(void, sincos, (float __x, float *__s, float *__c),
                   sincosf(__x, __s, __c))

// The C library has these for double alone. An integer still goes there.
#define __PTXLOWER_FOR_FLOAT(name, parameters, ...)                            \
  template <class _T>                                                          \
  __PTXLOWER_ON_HOST(__ptxlower_only_float<_T>, name, parameters,              \
                     name##f(__VA_ARGS__))
template <class _T>
using __ptxlower_only_float =
    typename __clang_cuda_enable_if<__is_same(_T, float), _T>::type;
__PTXLOWER_FOR_FLOAT(exp10, (_T __x), __x)
__PTXLOWER_FOR_FLOAT(j0, (_T __x), __x)
__PTXLOWER_FOR_FLOAT(j1, (_T __x), __x)
__PTXLOWER_FOR_FLOAT(jn, (int __n, _T __x), __n, __x)
__PTXLOWER_FOR_FLOAT(y0, (_T __x), __x)
__PTXLOWER_FOR_FLOAT(y1, (_T __x), __x)
__PTXLOWER_FOR_FLOAT(yn, (int __n, _T __x), __n, __x)
#endif
