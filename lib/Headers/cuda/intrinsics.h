//===- intrinsics.h - Device functions that clang's headers lack ----------===//

extern "C" {
#define __PTXLOWER_IS(name, space)                                             \
  __PTXLOWER_DEVICE unsigned __nv_is##name##_impl(const void *__p) {           \
    return __nvvm_isspacep_##space(__p);                                       \
  }
__PTXLOWER_IS(Global, global)
__PTXLOWER_IS(Shared, shared)
__PTXLOWER_IS(Constant, const)
__PTXLOWER_IS(Local, local)
#undef __PTXLOWER_IS

__PTXLOWER_DEVICE unsigned __nv_isGridConstant_impl(const void *__p) {
  unsigned __result;
  __asm__(
      "{ .reg .pred %%is; isspacep.param %%is, %1; selp.u32 %0, 1, 0, %%is; }"
      : "=r"(__result)
      : "l"(__p));
  return __result;
}

#define __PTXLOWER_CONVERT(name, opcode, To, From)                             \
  __PTXLOWER_DEVICE To __nv_cvta_##name##_impl(From __x) {                     \
    To __result;                                                               \
    __asm__(opcode ".u64 %0, %1;" : "=l"(__result) : "l"(__x));                \
    return __result;                                                           \
  }
__PTXLOWER_CONVERT(generic_to_param, "cvta.to.param", size_t, const void *)
__PTXLOWER_CONVERT(param_to_generic, "cvta.param", void *, size_t)

#define __PTXLOWER_DOT(name, opcode, T)                                        \
  __PTXLOWER_DEVICE T __nv_i##name##_impl(T __a, T __b, T __c) {               \
    __asm__(opcode " %0, %1, %2, %3;"                                          \
            : "=r"(__c)                                                        \
            : "r"(__a), "r"(__b), "r"(__c));                                   \
    return __c;                                                                \
  }
#define __PTXLOWER_DOTS(name, opcode)                                          \
  __PTXLOWER_DOT(name##_s_s, opcode ".s32.s32", int)                           \
  __PTXLOWER_DOT(name##_u_u, opcode ".u32.u32", unsigned)
__PTXLOWER_DOTS(dp4a, "dp4a")
__PTXLOWER_DOTS(dp2a_lo, "dp2a.lo")
__PTXLOWER_DOTS(dp2a_hi, "dp2a.hi")

__PTXLOWER_DEVICE unsigned short __nv_bswap16_impl(unsigned short __x) {
  return __builtin_bswap16(__x);
}
__PTXLOWER_DEVICE unsigned __nv_bswap32_impl(unsigned __x) {
  return __builtin_bswap32(__x);
}
__PTXLOWER_DEVICE unsigned long long __nv_bswap64_impl(unsigned long long __x) {
  return __builtin_bswap64(__x);
}
} // extern "C"

// Clang's returns an int, which goes negative after a second or two.
__PTXLOWER_DEVICE clock_t clock() { return __nvvm_read_ptx_sreg_clock64(); }

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
__PTXLOWER_DEVICE int __reduce_add_sync(unsigned __mask, int __value) {
  return __nvvm_redux_sync_add(__value, __mask);
}

extern "C" __device__ __attribute__((const)) void *
__ptxlower_with_policy(const void *, unsigned long long) noexcept;
__PTXLOWER_DEVICE void *
__nv_associate_access_property(const void *__p, unsigned long long __policy) {
  return __ptxlower_with_policy(__p, __policy);
}
#endif

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 1000
#define __PTXLOWER_PAIR(x) "l"(__builtin_bit_cast(unsigned long long, x))
#define __PTXLOWER_ON_PAIRS(opcode, operands, ...)                             \
  unsigned long long __r;                                                      \
  if (__nvvm_reflect("__CUDA_FTZ"))                                            \
    __asm__(opcode ".ftz.f32x2 " operands : "=l"(__r) : __VA_ARGS__);          \
  else                                                                         \
    __asm__(opcode ".f32x2 " operands : "=l"(__r) : __VA_ARGS__);              \
  return __builtin_bit_cast(float2, __r);
#define __PTXLOWER_PAIRED(op, rounding)                                        \
  __PTXLOWER_DEVICE float2 __f##op##2_##rounding(float2 __x, float2 __y) {     \
    __PTXLOWER_ON_PAIRS(#op __PTXLOWER_##rounding, "%0, %1, %2;",              \
                        __PTXLOWER_PAIR(__x), __PTXLOWER_PAIR(__y))            \
  }
#define __PTXLOWER_ROUNDING(rounding)                                          \
  __PTXLOWER_PAIRED(add, rounding)                                             \
  __PTXLOWER_PAIRED(mul, rounding)                                             \
  __PTXLOWER_DEVICE float2 __ffma2_##rounding(float2 __x, float2 __y,          \
                                              float2 __z) {                    \
    __PTXLOWER_ON_PAIRS("fma" __PTXLOWER_##rounding, "%0, %1, %2, %3;",        \
                        __PTXLOWER_PAIR(__x), __PTXLOWER_PAIR(__y),            \
                        __PTXLOWER_PAIR(__z))                                  \
  }
#define __PTXLOWER_rn ".rn"
#define __PTXLOWER_rz ".rz"
#define __PTXLOWER_ru ".rp"
#define __PTXLOWER_rd ".rm"
__PTXLOWER_ROUNDING(rn)
__PTXLOWER_ROUNDING(rz)
__PTXLOWER_ROUNDING(ru)
__PTXLOWER_ROUNDING(rd)
#endif

// The toolkit passes the last two operands in another order than clang takes.
template <class _T>
static __PTXLOWER_DEVICE void
tex2Dgather(_T *__to, cudaTextureObject_t __texture, float __x, float __y,
            bool *__is_resident, int __component)
    __attribute__((enable_if(true, ""))) {
  unsigned char __resident;
  __nv_tex_surf_handler("__itex2Dgather_sparse", __to, __texture, __x, __y,
                        &__resident, __component);
  *__is_resident = __resident;
}
