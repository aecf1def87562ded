// What the optimizer may and may not do around atomics and warp operations.
// RUN: %ptx %s -o - | %assembled | FileCheck %s

// CHECK-LABEL: .entry signal_fence_keeps_both_stores(
// CHECK: st.global.b32 {{.*}}, 1;
// CHECK-NOT: {{fence|membar}}
// CHECK: st.global.b32 {{.*}}, 2;
extern "C" __global__ void signal_fence_keeps_both_stores(int *p) {
  *p = 1;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  *p = 2;
}

// CHECK-LABEL: .entry acquire_comes_first(
// CHECK: ld.global.b32
// CHECK: ld.acquire.gpu
// CHECK: ld.global.b32
extern "C" __global__ void acquire_comes_first(int *flag, int *data) {
  int before = *data;
  __nv_atomic_load_n(flag, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  *data -= before;
}

// CHECK-LABEL: .entry unused_result(
// CHECK: atom.relaxed.gpu.global.or.b32
// CHECK: atom.relaxed.gpu.global.add.v4.f32
extern "C" __global__ void unused_result(int *p, float4 *v) {
  atomicOr(p, 0);
  atomicAdd(v, float4{1, 2, 3, 4});
}

// CHECK-LABEL: .entry local_memory(
// CHECK-NOT: atom
// CHECK: ret
extern "C" __global__ void local_memory(long long *out, int i) {
  long long v[4] = {out[1], out[2], out[3], out[4]};
  atomicMax(v + i, 5);
  __atomic_fetch_nand(v + threadIdx.x, 3, __ATOMIC_SEQ_CST);
  *out = v[threadIdx.y];
}

// CHECK-LABEL: .entry copy_of_a_parameter(
// CHECK-NOT: atom
// CHECK: ret
extern "C" __global__ void copy_of_a_parameter(int4 v, int *out) { *out = atomicAdd(&v.y, 1); }

// CHECK-LABEL: .entry one_lane_takes_the_ticket(
// CHECK: bra
// CHECK: atom
// CHECK: shfl.sync
extern "C" __global__ void one_lane_takes_the_ticket(unsigned long long *next, unsigned long long *out) {
  unsigned long long ticket;
  if (threadIdx.x % 32 == 0)
    ticket = atomicAdd(next, 1);
  out[threadIdx.x] = __shfl_sync(~0u, ticket, 0);
}

// CHECK-LABEL: .entry whole_warp_runs_them(
// CHECK-NOT: bra
// CHECK-DAG: wmma.load.a
// CHECK-DAG: wmma.mma
// CHECK-DAG: match.all
// CHECK-DAG: vote.sync
// CHECK: bra
extern "C" __global__ void whole_warp_runs_them(int *in, int *out) {
  int a[8], d[4], same;
  __hmma_m16n16k16_ld_a(a, in, 16, 0);
  __hmma_m16n16k16_mma_f16f16(d, a, a, a, 0, 0);
  int lanes = __nvvm_match_all_sync_i32p(~0u, a[0], &same) + __ballot_sync(~0u, a[1]);
  if (threadIdx.x == 5)
    *out = d[0] + lanes;
}
