// RUN: %rule %s
// FLAGS: --extended-lambda
//--- host
auto on_device = [] __device__() {}; // shown
auto plain = [] {};
static_assert(__nv_is_extended_device_lambda_closure_type(decltype(on_device))); // shown
return !__nv_is_extended_device_lambda_closure_type(decltype(plain));
