// REQUIRES: tuning
// RUN: %device --cuda-gpu-arch=sm_90 -O3 %s -o - | %assembled | FileCheck %s --check-prefixes=CHECK,SM90
// RUN: %ptx -arch=sm_100 %s -o - | %assembled | FileCheck %s --check-prefixes=CHECK,SM100

// CHECK-LABEL: .entry struct_copy(
// CHECK: ld.global.nc.v{{4.b32|2.b64}}
// CHECK: st.global.v{{4.b32|2.b64}}
extern "C" __global__ void struct_copy(const float4 *__restrict__ in, float4 *__restrict__ out) { *out = *in; }

// CHECK-LABEL: .entry thirty_two_bytes(
// SM90-COUNT-2: ld.global.v{{4.b32|2.b64}}
// SM100: ld.global.v{{8.b32|4.b64}}
extern "C" __global__ void thirty_two_bytes(const double4_32a *in, double4_32a *out) { *out = *in; }

// The array gets the alignment that the casts promise.
// CHECK-LABEL: .entry through_casts(
// CHECK: .shared .align 16
// CHECK: st.shared.v{{4.b32|2.b64}}
// CHECK: ld.shared.v{{4.b32|2.b64}}
extern "C" __global__ void through_casts(float4 *p) {
  __shared__ float tile[256];
  ((float4 *)tile)[threadIdx.x] = *p;
  __syncthreads();
  *p = reinterpret_cast<float4 &>(tile[threadIdx.y]);
}

// CHECK-LABEL: .entry unaligned_type_is_not_widened(
// CHECK-NOT: .global.v
// CHECK-COUNT-4: st.global.b32
struct Four { int v[4]; };
extern "C" __global__ void unaligned_type_is_not_widened(const Four *in, Four *out) { *out = *in; }

// A cast that nothing dereferences promises nothing.
// CHECK-LABEL: .entry memcpy_is_not_widened(
// CHECK-COUNT-4: st.shared.b8
extern "C" __global__ void memcpy_is_not_widened(int *p) {
  __shared__ char bytes[256];
  __builtin_memcpy((int *)&bytes[threadIdx.x], p, 4);
  __syncthreads();
  *p = bytes[threadIdx.y];
}
