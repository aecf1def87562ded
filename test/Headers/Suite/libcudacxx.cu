// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <cuda/annotated_ptr>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/discard_memory>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/ptx>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/cmath>
#include <cuda/std/complex>

#pragma nv_diag_suppress static_var_with_dynamic_init
using block_barrier = cuda::barrier<cuda::thread_scope_block>;

// CHECK-LABEL: .entry k_atomic_add(
// CHECK: atom.add.relaxed.gpu
extern "C" __global__ void
k_atomic_add(cuda::atomic<int, cuda::thread_scope_device> *p) {
  p->fetch_add(1, cuda::memory_order_relaxed);
}

// CHECK-LABEL: .entry k_atomic_acquire(
// CHECK: ld.acquire.cta
extern "C" __global__ void k_atomic_acquire(int *p) {
  p[1] = cuda::atomic_ref<int, cuda::thread_scope_block>(*p).load(
      cuda::memory_order_acquire);
}

// CHECK-LABEL: .entry k_atomic_exchange(
// CHECK: atom.cas.acq_rel.sys.b64
extern "C" __global__ void k_atomic_exchange(cuda::atomic<long> *p, long *e) {
  p->compare_exchange_strong(*e, 2, cuda::memory_order_acq_rel);
}

// CHECK-LABEL: .entry k_atomic_fence(
// CHECK: fence.{{sc.gpu|gpu.sc}}
extern "C" __global__ void k_atomic_fence() {
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst,
                            cuda::thread_scope_device);
}

// CHECK-LABEL: .entry k_barrier_wait(
// CHECK: mbarrier.try_wait
extern "C" __global__ void k_barrier_wait() {
  __shared__ block_barrier gate;
  init(&gate, 32);
  gate.arrive_and_wait();
}

// CHECK-LABEL: .entry k_barrier_array(
// CHECK: mbarrier.arrive
extern "C" __global__ void k_barrier_array(int n) {
  __shared__ block_barrier gates[2];
  (void)gates[n].arrive();
}

// CHECK-LABEL: .entry k_barrier_copy(
// CHECK: cp.async.bulk
extern "C" __global__ void k_barrier_copy(int4 *p) {
  __shared__ block_barrier gate;
  __shared__ int4 to[8];
  cuda::memcpy_async(to, p, cuda::aligned_size_t<16>(sizeof to), gate);
  gate.arrive_and_wait();
  *p = to[1];
}

// CHECK-LABEL: .entry k_barrier_transactions(
// CHECK: mbarrier.arrive.expect_tx
extern "C" __global__ void k_barrier_transactions() {
  __shared__ block_barrier gate;
  (void)cuda::device::barrier_arrive_tx(gate, 1, 64);
}

// CHECK-LABEL: .entry k_thread_pipeline(
// CHECK: cp.async.commit_group
extern "C" __global__ void k_thread_pipeline(int *p) {
  __shared__ int to;
  auto pipe = cuda::make_pipeline();
  pipe.producer_acquire();
  cuda::memcpy_async(&to, p, sizeof to, pipe);
  pipe.producer_commit();
  pipe.consumer_wait();
  p[1] = to;
}

// CHECK-LABEL: .entry k_semaphore_release(
// CHECK: atom.add.release.gpu
extern "C" __global__ void
k_semaphore_release(cuda::counting_semaphore<cuda::thread_scope_device> *p) {
  p->release();
}

// CHECK-LABEL: .entry k_semaphore_acquire(
// CHECK: atom.exch.acquire.gpu
extern "C" __global__ void
k_semaphore_acquire(cuda::binary_semaphore<cuda::thread_scope_device> *p) {
  p->acquire();
}

// CHECK-LABEL: .entry k_latch_count_down(
// CHECK: atom.add.release.gpu
extern "C" __global__ void
k_latch_count_down(cuda::latch<cuda::thread_scope_device> *p) {
  p->count_down();
}

// CHECK-LABEL: .entry k_annotated_pointer(
// CHECK: ld.global
extern "C" __global__ void k_annotated_pointer(int *p) {
  p[0] = *cuda::annotated_ptr<int, cuda::access_property::streaming>(p + 1);
}

// CHECK-LABEL: .entry k_keep_in_cache(
// CHECK: prefetch.global.L2::evict_last
extern "C" __global__ void k_keep_in_cache(int *p) {
  cuda::apply_access_property(p, 128, cuda::access_property::persisting());
}

// CHECK-LABEL: .entry k_discard(
// CHECK: discard.global.L2
extern "C" __global__ void k_discard(int *p) { cuda::discard_memory(p, 256); }

// CHECK-LABEL: .entry k_ptx_fence(
// CHECK: fence.proxy.async
extern "C" __global__ void k_ptx_fence() { cuda::ptx::fence_proxy_async(); }

// CHECK-LABEL: .entry k_ptx_register(
// CHECK: %lanemask_lt
extern "C" __global__ void k_ptx_register(unsigned *p) {
  *p = cuda::ptx::get_sreg_lanemask_lt();
}

// CHECK-LABEL: .entry k_ptx_remote_store(
// CHECK: st.async
extern "C" __global__ void k_ptx_remote_store() {
  __shared__ int to;
  __shared__ uint64_t gate;
  cuda::ptx::st_async(&to, 1, &gate);
}

// CHECK-LABEL: .entry k_complex_magnitude(
// CHECK: sqrt.rn.f32
extern "C" __global__ void k_complex_magnitude(cuda::std::complex<float> *p) {
  *p = abs(p[1] / p[2]);
}

// CHECK-LABEL: .entry k_standard_math(
// CHECK: fma.rn.f64
extern "C" __global__ void k_standard_math(double *p) {
  *p = cuda::std::pow(p[1], p[2]) + cuda::std::logb(p[3]);
}
