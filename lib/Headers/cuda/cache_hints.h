//===- cache_hints.h - __ldcg, __stwb and their kin -----------------------===//

// One register, or one list of them, for each access size.
template <unsigned _Bytes> struct __ptxlower_bits;
template <> struct __ptxlower_bits<1> {
  typedef unsigned char __type;
};
template <> struct __ptxlower_bits<2> {
  typedef unsigned short __type;
};
template <> struct __ptxlower_bits<4> {
  typedef unsigned __type;
};
template <> struct __ptxlower_bits<8> {
  typedef unsigned long long __type;
};
template <> struct __ptxlower_bits<16> {
  typedef uint4 __type;
};

// A memory operand tells the optimizer what is read or written, and lets the
// backend fold an offset into the address.
#define __PTXLOWER_AT(address) (*(__PTXLOWER_GLOBAL char *)(address))

#define __PTXLOWER_LOAD_SCALAR(hint, type, width, register_type, constraint)   \
  __PTXLOWER_DEVICE type __ptxlower_ld##hint(const type *__address) {          \
    register_type __value;                                                     \
    __asm__ volatile("ld.global." #hint ".b" #width " %0, %1;"                 \
                     : "=" constraint(__value)                                 \
                     : "m"(__PTXLOWER_AT(__address)));                         \
    return (type)__value;                                                      \
  }
#define __PTXLOWER_STORE_SCALAR(hint, type, width, register_type, constraint)  \
  __PTXLOWER_DEVICE void __ptxlower_st##hint(type *__address, type __value) {  \
    __asm__ volatile("st.global." #hint ".b" #width " %0, %1;"                 \
                     : "=m"(__PTXLOWER_AT(__address))                          \
                     : constraint((register_type)__value));                    \
  }
#define __PTXLOWER_EACH_SCALAR(define, hint)                                   \
  define(hint, unsigned char, 8, unsigned short, "h")                          \
      define(hint, unsigned short, 16, unsigned short, "h")                    \
          define(hint, unsigned, 32, unsigned, "r")                            \
              define(hint, unsigned long long, 64, unsigned long long, "l")

#define __PTXLOWER_HINTED_TYPE(hint, type)                                     \
  __PTXLOWER_DEVICE type __ld##hint(const type *__address) {                   \
    return __builtin_bit_cast(                                                 \
        type, __ptxlower_ld##hint(                                             \
                  (const __ptxlower_bits<sizeof(type)>::__type *)__address));  \
  }
#define __PTXLOWER_STORED_TYPE(hint, type)                                     \
  __PTXLOWER_DEVICE void __st##hint(type *__address, type __value) {           \
    typedef __ptxlower_bits<sizeof(type)>::__type _Bits;                       \
    __ptxlower_st##hint((_Bits *)__address,                                    \
                        __builtin_bit_cast(_Bits, __value));                   \
  }

// clang-format off
#define __PTXLOWER_EACH_TYPE(define, hint) \
  define(hint, char) define(hint, signed char) define(hint, unsigned char) \
  define(hint, short) define(hint, unsigned short) \
  define(hint, int) define(hint, unsigned) \
  define(hint, long) define(hint, unsigned long) \
  define(hint, long long) define(hint, unsigned long long) \
  define(hint, char2) define(hint, uchar2) define(hint, char4) define(hint, uchar4) \
  define(hint, short2) define(hint, ushort2) define(hint, short4) define(hint, ushort4) \
  define(hint, int2) define(hint, uint2) define(hint, int4) define(hint, uint4) \
  define(hint, longlong2) define(hint, ulonglong2) \
  define(hint, float) define(hint, float2) define(hint, float4) \
  define(hint, double) define(hint, double2)
// clang-format on

#define __PTXLOWER_LOADS(hint)                                                 \
  __PTXLOWER_EACH_SCALAR(__PTXLOWER_LOAD_SCALAR, hint)                         \
  __PTXLOWER_DEVICE uint4 __ptxlower_ld##hint(const uint4 *__address) {        \
    uint4 __v;                                                                 \
    __asm__ volatile("ld.global." #hint ".v4.b32 {%0, %1, %2, %3}, %4;"        \
                     : "=r"(__v.x), "=r"(__v.y), "=r"(__v.z), "=r"(__v.w)      \
                     : "m"(__PTXLOWER_AT(__address)));                         \
    return __v;                                                                \
  }                                                                            \
  __PTXLOWER_EACH_TYPE(__PTXLOWER_HINTED_TYPE, hint)
#define __PTXLOWER_STORES(hint)                                                \
  __PTXLOWER_EACH_SCALAR(__PTXLOWER_STORE_SCALAR, hint)                        \
  __PTXLOWER_DEVICE void __ptxlower_st##hint(uint4 *__address, uint4 __v) {    \
    __asm__ volatile("st.global." #hint ".v4.b32 %0, {%1, %2, %3, %4};"        \
                     : "=m"(__PTXLOWER_AT(__address))                          \
                     : "r"(__v.x), "r"(__v.y), "r"(__v.z), "r"(__v.w));        \
  }                                                                            \
  __PTXLOWER_EACH_TYPE(__PTXLOWER_STORED_TYPE, hint)

__PTXLOWER_LOADS(ca)
__PTXLOWER_LOADS(cg)
__PTXLOWER_LOADS(cs)
__PTXLOWER_LOADS(lu)
__PTXLOWER_LOADS(cv)
__PTXLOWER_STORES(wb)
__PTXLOWER_STORES(cg)
__PTXLOWER_STORES(cs)
__PTXLOWER_STORES(wt)
