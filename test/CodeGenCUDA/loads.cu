// RUN: %ptx %s -o - | %assembled | FileCheck %s

// CHECK-LABEL: .entry vector_stays_read_only(
// CHECK-NOT: ld.global
// CHECK: ld.global.nc.v4.b32
// CHECK-NOT: ld.global
extern "C" __global__ void vector_stays_read_only(const float4 *in, float *out) {
  float4 v = __ldg(in);
  *out = v.x * v.y + v.w;
}

// CHECK-LABEL: .entry hinted_load_sees_the_store(
// CHECK: ld.global.cs.b32 {{.*}}+12];
// CHECK: st.global.b32
// CHECK: ld.global.cs.b32 {{.*}}+12];
extern "C" __global__ void hinted_load_sees_the_store(int *p, int *out) {
  int before = __ldcs(p + 3);
  p[3] = before + 1;
  *out = __ldcs(p + 3) - before;
}

__device__ int counters[8];
// CHECK-LABEL: .entry variable_as_address(
// CHECK: ld.global.cg.b32 {{.*}}[counters+4];
// CHECK: atom.relaxed.gpu.global.add.u32 {{.*}}[counters+8]
extern "C" __global__ void variable_as_address() { atomicAdd(counters + 2, __ldcg(counters + 1)); }
