// The traits of extended lambdas. nvcc passes the same checks.

// DEFINE: %{build} = -arch=sm_90 -I%S/Inputs --extended-lambda --no-compress -cudart=none -w %s %runtime -o %t
// RUN: ptxlower-nvcc %{build} && %on-each-device %t
// RUN: nvcc %{build} && %on-each-device %t

#include "verify.h"
#include <type_traits>

enum { Plain, Device = 1, Both = 2, WithResult = 4 };
template <class F> constexpr int kindOf = __nv_is_extended_device_lambda_closure_type(F) * Device +
                                          __nv_is_extended_host_device_lambda_closure_type(F) * Both +
                                          __nv_is_extended_device_lambda_with_preserved_return_type(F) * WithResult;

template <class F, class = void> struct DeviceOnly : std::false_type {};
template <class F> struct DeviceOnly<F, std::enable_if_t<__nv_is_extended_device_lambda_closure_type(F)>> : std::true_type {};

template <class T> void kinds() {
  auto host = [] { return 1; };
  auto device = [] __device__(T x) { return x; };
  auto both = [] __host__ __device__(T x) -> T { return x; };
  auto typed = [] __device__(T x) -> long { return x; };
  auto byParameter = [] __device__(T x) -> decltype(x) { return x; };
  VERIFY(kindOf<decltype(host)> == Plain && kindOf<int> == Plain && kindOf<decltype(both) &> == Plain);
  VERIFY(kindOf<decltype(device)> == Device && kindOf<const decltype(both)> == Both);
  VERIFY(kindOf<decltype(typed)> == Device + WithResult && kindOf<decltype(byParameter)> == Device);
  VERIFY(DeviceOnly<decltype(device)>::value && !DeviceOnly<decltype(both)>::value);
}

template <class F> __global__ void onDevice(F f) {
  auto inner = [] __device__() { return 1; };
  VERIFY(f() == 5 && __nv_is_extended_host_device_lambda_closure_type(F));
  VERIFY(!__nv_is_extended_device_lambda_closure_type(decltype(inner)));
}

int main() {
  kinds<int>();
  onDevice<<<1, 1>>>([] __host__ __device__() { return 5; });
  return failures();
}
