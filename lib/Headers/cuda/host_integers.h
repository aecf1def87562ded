//===- host_integers.h - DPX and byte swaps on the host -------------------===//

// Clang keeps the toolkit's definitions for the device alone.

#ifndef __PTXLOWER_RTC_BEGIN
static inline __host__ unsigned short __nv_bswap16(unsigned short __x) {
  return __builtin_bswap16(__x);
}
static inline __host__ unsigned __nv_bswap32(unsigned __x) {
  return __builtin_bswap32(__x);
}
static inline __host__ unsigned long long __nv_bswap64(unsigned long long __x) {
  return __builtin_bswap64(__x);
}

// The greater or the lesser of `a + b` and `c`, in each lane of the type.
template <class _Lane, bool _Greater>
static inline __host__ unsigned __ptxlower_dpx(unsigned __a, unsigned __b,
                                               unsigned __c) {
  unsigned __result = 0;
  for (unsigned __at = 0; __at < 32; __at += 8 * sizeof(_Lane)) {
    _Lane __x = (_Lane)((__a >> __at) + (__b >> __at)),
          __y = (_Lane)(__c >> __at);
    unsigned __chosen = (unsigned)((__x > __y) == _Greater ? __x : __y);
    __result |= (__chosen & (~0u >> (32 - 8 * sizeof(_Lane)))) << __at;
  }
  return __result;
}

#define __PTXLOWER_DPX(op, greater, suffix, T, Lane, finish)                   \
  static inline __host__ T __viadd##op##_##suffix(T __a, T __b, T __c) {       \
    return finish(Lane, __ptxlower_dpx<Lane, greater>(__a, __b, __c));         \
  }                                                                            \
  static inline __host__ T __vi##op##3_##suffix(T __a, T __b, T __c) {         \
    return __viadd##op##_##suffix(__viadd##op##_##suffix(__a, 0, __b), 0,      \
                                  __c);                                        \
  }
#define __PTXLOWER_PLAIN(Lane, ...) __VA_ARGS__
#define __PTXLOWER_RELU(Lane, ...) __ptxlower_dpx<Lane, true>(__VA_ARGS__, 0, 0)
#define __PTXLOWER_SIGNED(op, greater, suffix, T, Lane)                        \
  __PTXLOWER_DPX(op, greater, suffix, T, Lane, __PTXLOWER_PLAIN)               \
  __PTXLOWER_DPX(op, greater, suffix##_relu, T, Lane, __PTXLOWER_RELU)         \
  static inline __host__ T __vi##op##_##suffix##_relu(T __a, T __b) {          \
    return __viadd##op##_##suffix##_relu(__a, 0, __b);                         \
  }
#define __PTXLOWER_WHICH(op, sign, T)                                          \
  static inline __host__ T __vib##op##_##sign##32(T __a, T __b,                \
                                                  bool *__is_a) {              \
    T __result = __viadd##op##_##sign##32(__a, 0, __b);                        \
    *__is_a = __result == __a;                                                 \
    return __result;                                                           \
  }                                                                            \
  static inline __host__ unsigned __vib##op##_##sign##16x2(                    \
      unsigned __a, unsigned __b, bool *__high, bool *__low) {                 \
    unsigned __result = __viadd##op##_##sign##16x2(__a, 0, __b);               \
    *__high = !((__result ^ __a) >> 16), *__low = !((__result ^ __a) << 16);   \
    return __result;                                                           \
  }
#define __PTXLOWER_FAMILY(op, greater)                                         \
  __PTXLOWER_SIGNED(op, greater, s32, int, int)                                \
  __PTXLOWER_SIGNED(op, greater, s16x2, unsigned, short)                       \
  __PTXLOWER_DPX(op, greater, u32, unsigned, unsigned, __PTXLOWER_PLAIN)       \
  __PTXLOWER_DPX(op, greater, u16x2, unsigned, unsigned short,                 \
                 __PTXLOWER_PLAIN)                                             \
  __PTXLOWER_WHICH(op, s, int)                                                 \
  __PTXLOWER_WHICH(op, u, unsigned)
__PTXLOWER_FAMILY(max, true)
__PTXLOWER_FAMILY(min, false)
#endif
