// RUN: %rule %s
//--- global
#ifndef __CUDACC_RTC__
#include <cstdarg>
#endif
//--- declarations
template <class U> __device__ __noinline__ U second(int count, ...) {
  va_list values;
  va_start(values, count);
  count = va_arg(values, int);
  U value = va_arg(values, U);
  return va_arg(values, int) == 9 ? value : U{};
}
//--- device
return second<float4>(3, 1, float4{1, 2, 3, 4}, 9).w == 4; // shown
