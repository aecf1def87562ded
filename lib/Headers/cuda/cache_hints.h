//===- cache_hints.h - __ldcg, __stwb and their kin -----------------------===//

// Templates, since every compile would have to parse 270 overloads.
template <class _T> struct __ptxlower_hinted {};

#define __PTXLOWER_HINTED(type)                                                \
  template <> struct __ptxlower_hinted<type> {                                 \
    typedef type __type;                                                       \
  };
#define __PTXLOWER_HINTED_PAIR(a, b) __PTXLOWER_HINTED(a) __PTXLOWER_HINTED(b)
// clang-format off
__PTXLOWER_HINTED(char)
__PTXLOWER_HINTED_PAIR(signed char, unsigned char)
__PTXLOWER_HINTED_PAIR(short, unsigned short)
__PTXLOWER_HINTED_PAIR(int, unsigned)
__PTXLOWER_HINTED_PAIR(long, unsigned long)
__PTXLOWER_HINTED_PAIR(long long, unsigned long long)
__PTXLOWER_HINTED_PAIR(char2, uchar2)
__PTXLOWER_HINTED_PAIR(char4, uchar4)
__PTXLOWER_HINTED_PAIR(short2, ushort2)
__PTXLOWER_HINTED_PAIR(short4, ushort4)
__PTXLOWER_HINTED_PAIR(int2, uint2)
__PTXLOWER_HINTED_PAIR(int4, uint4)
__PTXLOWER_HINTED_PAIR(longlong2, ulonglong2)
__PTXLOWER_HINTED_PAIR(float, double)
__PTXLOWER_HINTED_PAIR(float2, double2)
__PTXLOWER_HINTED(float4)
// clang-format on

// A value, and the registers that hold it.
template <class _T> union __ptxlower_registers {
  _T __value;
  unsigned short __h;
  unsigned __r[4];
  unsigned long long __l;
};

// A memory operand tells the optimizer that memory is read or written, and lets
// the backend fold an offset into the address.
#define __PTXLOWER_AT (*(__PTXLOWER_GLOBAL char (*)[sizeof(_T)])__address)

#define __PTXLOWER_LOAD(hint)                                                  \
  template <class _T>                                                          \
  __PTXLOWER_DEVICE typename __ptxlower_hinted<_T>::__type __ld##hint(         \
      const _T *__address) {                                                   \
    __ptxlower_registers<_T> __u;                                              \
    if (sizeof(_T) == 1)                                                       \
      __asm__ volatile("ld.global." #hint ".u8 %0, %1;"                        \
                       : "=h"(__u.__h)                                         \
                       : "m"(__PTXLOWER_AT));                                  \
    else if (sizeof(_T) == 2)                                                  \
      __asm__ volatile("ld.global." #hint ".b16 %0, %1;"                       \
                       : "=h"(__u.__h)                                         \
                       : "m"(__PTXLOWER_AT));                                  \
    else if (sizeof(_T) == 4)                                                  \
      __asm__ volatile("ld.global." #hint ".b32 %0, %1;"                       \
                       : "=r"(__u.__r[0])                                      \
                       : "m"(__PTXLOWER_AT));                                  \
    else if (sizeof(_T) == 8)                                                  \
      __asm__ volatile("ld.global." #hint ".b64 %0, %1;"                       \
                       : "=l"(__u.__l)                                         \
                       : "m"(__PTXLOWER_AT));                                  \
    else                                                                       \
      __asm__ volatile("ld.global." #hint ".v4.b32 {%0, %1, %2, %3}, %4;"      \
                       : "=r"(__u.__r[0]), "=r"(__u.__r[1]), "=r"(__u.__r[2]), \
                         "=r"(__u.__r[3])                                      \
                       : "m"(__PTXLOWER_AT));                                  \
    return __u.__value;                                                        \
  }

#define __PTXLOWER_STORE(hint)                                                 \
  template <class _T>                                                          \
  __PTXLOWER_DEVICE void __st##hint(                                           \
      _T *__address, typename __ptxlower_hinted<_T>::__type __value) {         \
    __ptxlower_registers<_T> __u;                                              \
    __u.__h = 0;                                                               \
    __u.__value = __value;                                                     \
    if (sizeof(_T) == 1)                                                       \
      __asm__ volatile("st.global." #hint ".b8 %0, %1;"                        \
                       : "=m"(__PTXLOWER_AT)                                   \
                       : "h"(__u.__h));                                        \
    else if (sizeof(_T) == 2)                                                  \
      __asm__ volatile("st.global." #hint ".b16 %0, %1;"                       \
                       : "=m"(__PTXLOWER_AT)                                   \
                       : "h"(__u.__h));                                        \
    else if (sizeof(_T) == 4)                                                  \
      __asm__ volatile("st.global." #hint ".b32 %0, %1;"                       \
                       : "=m"(__PTXLOWER_AT)                                   \
                       : "r"(__u.__r[0]));                                     \
    else if (sizeof(_T) == 8)                                                  \
      __asm__ volatile("st.global." #hint ".b64 %0, %1;"                       \
                       : "=m"(__PTXLOWER_AT)                                   \
                       : "l"(__u.__l));                                        \
    else                                                                       \
      __asm__ volatile("st.global." #hint ".v4.b32 %0, {%1, %2, %3, %4};"      \
                       : "=m"(__PTXLOWER_AT)                                   \
                       : "r"(__u.__r[0]), "r"(__u.__r[1]), "r"(__u.__r[2]),    \
                         "r"(__u.__r[3]));                                     \
  }

__PTXLOWER_LOAD(ca)
__PTXLOWER_LOAD(cg)
__PTXLOWER_LOAD(cs)
__PTXLOWER_LOAD(lu)
__PTXLOWER_LOAD(cv)
__PTXLOWER_STORE(wb)
__PTXLOWER_STORE(cg)
__PTXLOWER_STORE(cs)
__PTXLOWER_STORE(wt)
