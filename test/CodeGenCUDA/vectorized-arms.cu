// REQUIRES: tuning
// RUN: %device --cuda-gpu-arch=sm_90 -O3 %s -o - | %assembled | FileCheck %s --implicit-check-not="inline asm"
// RUN: %ptx %s -o - | %assembled | FileCheck %s --implicit-check-not="inline asm"
// RUN: ptxlower %s -o /dev/null -mllvm -print-before=globalopt 2>&1 | sed -n "1,/^attributes/p" | FileCheck %s --check-prefix=FENCES

// CHECK-LABEL: .entry loads(
// CHECK-DAG: ld.global.v4
// CHECK-DAG: ld.global.b32 {{.*}}+12]
extern "C" __global__ void loads(float *p, float *sum, int n) {
  int i = threadIdx.x * 4;
  float4 v;
  if ((size_t)p % 16 == 0 && n % 4 == 0)
    v = *(float4 *)(p + i);
  else
    v = {p[i], p[i + 1], p[i + 2], p[i + 3]};
  *sum = v.x * v.y + v.z * v.w;
}

// CHECK-LABEL: .entry stores(
// CHECK-DAG: st.global.v4
// CHECK-DAG: st.global.b32 {{.*}}+12]
extern "C" __global__ void stores(float *p, float a, float b, bool aligned) {
  if (aligned) {
    *(float4 *)p = {a, b, a * b, a + b};
  } else {
    p[0] = a, p[1] = b, p[2] = a * b, p[3] = a + b;
  }
}

static __device__ float2 pair(const float *p, bool aligned) {
  return aligned ? *(const float2 *)p : float2{p[0], p[1]};
}

// An array that such a function reads still ends up in registers.
// CHECK-LABEL: .entry in_registers(
// CHECK-NOT: .local
// CHECK: ret;
extern "C" __global__ void in_registers(float *p, float a, bool aligned) {
  alignas(8) float values[2] = {a, a * a};
  float2 v = pair(values, aligned);
  *p = v.x + v.y;
}

// A copy of a struct is no vector, so its branch is free to become a select.
// FENCES-LABEL: define {{.*}} @stores(
// FENCES: asm sideeffect
// FENCES-LABEL: define {{.*}} @first(
// FENCES-NOT: asm sideeffect
// FENCES: ret
struct Found { bool any; long long index; };
extern "C" __device__ __attribute__((used)) Found first(const Found &a, const Found &b) {
  if (a.any && b.any)
    return {true, min(a.index, b.index)};
  if (a.any)
    return a;
  return b;
}

// Without a vector, the branches merge as ever.
// CHECK-LABEL: .entry scalars(
// CHECK: st.global
// CHECK-NOT: st.global
extern "C" __global__ void scalars(double *p, int n) {
  if (n)
    *p = p[1] + ((int *)p)[n];
  else
    *p = ((int *)p)[4];
}
