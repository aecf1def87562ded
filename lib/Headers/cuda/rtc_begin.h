//===- rtc_begin.h - Stands in for the host's headers, for NVRTC ----------===//

// Just enough of them for clang's CUDA wrapper. Names that a program may want
// for itself are macros, which rtc_end.h takes back.
#ifndef __PTXLOWER_RTC_BEGIN
#define __PTXLOWER_RTC_BEGIN

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;
#define NULL __null

#define uint32_t __UINT32_TYPE__
#define uint64_t __UINT64_TYPE__
#define int64_t __INT64_TYPE__
#define cuuint32_t __UINT32_TYPE__
#define CUDA_VERSION 13000
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define numeric_limits __ptxlower_limits
#define forward __ptxlower_forward
#define nothrow_t __ptxlower_nothrow
#define powi __ptxlower_powi
#define powif __ptxlower_powif

// The wrapper defines host functions that call these.
float rsqrtf(float), rcbrtf(float), sinpif(float), cospif(float),
    erfcinvf(float), normcdfinvf(float), normcdff(float), erfcxf(float);
void sincospif(float, float *, float *);

namespace std {
using ::ptrdiff_t;
using ::size_t;
typedef decltype(nullptr) nullptr_t;
struct nothrow_t {};
template <class _T> _T &&forward(_T &);
enum class align_val_t : size_t {};

template <class _T> struct numeric_limits {
  static const bool is_integer = __is_integral(_T);
  static const bool is_specialized = __is_arithmetic(_T);
};
} // namespace std

#endif
