// Every way to spell an atomic keeps its ordering and scope.
// RUN: %device --cuda-gpu-arch=sm_90 -O0 -Werror %s -o - | %assembled | FileCheck %s
// RUN: ptxlower -Werror %s -o - | %assembled | FileCheck %s

// CHECK-LABEL: .entry gnu(
// CHECK: atom.release.sys.global.add.u32
// CHECK: fence.sc.sys
// CHECK: atom.acquire.sys.global.or.b32
// CHECK: st.release.sys.global.b32
extern "C" __global__ void gnu(int *p) {
  __atomic_fetch_sub(p, 1, __ATOMIC_RELEASE);
  __sync_fetch_and_or(p + 1, 2);
  __sync_lock_release(p + 2);
}

// The failure ordering counts too.
// CHECK-LABEL: .entry c11(
// CHECK: atom.acq_rel.sys.global.cas.b32
// CHECK: fence.sc.sys
// CHECK: ld.acquire.sys.global.b128
extern "C" __global__ void c11(_Atomic(int) *p, int *expected, _Atomic(__int128) *wide, __int128 *out) {
  __c11_atomic_compare_exchange_weak(p, expected, 1, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE);
  *out = *wide;
}

// CHECK-LABEL: .entry scoped(
// CHECK: atom.acquire.cluster.global.inc.u32
// CHECK: atom.relaxed.gpu.global.cas.b32
// CHECK: fence.acq_rel.cta
// CHECK-NOT: fence
// CHECK: ret
extern "C" __global__ void scoped(unsigned *p, float *f) {
  __scoped_atomic_fetch_uinc(p, 5, __ATOMIC_CONSUME, __MEMORY_SCOPE_CLUSTR);
  __scoped_atomic_fetch_max(f, 1.f, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  __scoped_atomic_thread_fence(__ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
  __scoped_atomic_thread_fence(__ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);
}

// CHECK-LABEL: .entry default_scope(
// CHECK: ld.acquire.sys.global.b32
// CHECK-NOT: ld.acquire
extern "C" __global__ void default_scope(int *p) { p[1] = __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE); }

// CHECK-LABEL: .entry scope_at_run_time(
// CHECK-DAG: atom.relaxed.cta.global.add
// CHECK-DAG: atom.relaxed.cluster.global.add
// CHECK-DAG: atom.relaxed.gpu.global.add
// CHECK-DAG: atom.relaxed.sys.global.add
extern "C" __global__ void scope_at_run_time(int *p, int scope) {
  p[1] = __scoped_atomic_fetch_add(p, 1, __ATOMIC_RELAXED, scope);
}

// CHECK-LABEL: .entry wide(
// CHECK: atom.relaxed.cta.global.cas.b128
// CHECK: atom.relaxed.gpu.global.exch.b128
// CHECK: atom.relaxed.sys.global.add.v2.f32
extern "C" __global__ void wide(uint4 *p, float2 *f) {
  p[1] = atomicCAS_block(p, p[2], p[3]);
  atomicExch(p, p[4]);
  atomicAdd_system(f, f[1]);
}
