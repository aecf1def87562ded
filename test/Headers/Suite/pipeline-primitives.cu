// RUN: %ptx -std=c++17 %s -o - | %assembled | FileCheck %s
// RUN: %device --cuda-gpu-arch=sm_90 -O2 %s -o - | %assembled | FileCheck %s

#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

__shared__ int4 tile[32];
__shared__ __mbarrier_t gate;

// CHECK-LABEL: .entry k_copy(
// CHECK: cp.async.cg.shared.global
extern "C" __global__ void k_copy(int4 *p) {
  __pipeline_memcpy_async(tile, p, 16);
}

// CHECK-LABEL: .entry k_copy_with_zeros(
// CHECK: cp.async.ca.shared.global {{.*}}8, 4
extern "C" __global__ void k_copy_with_zeros(int4 *p) {
  __pipeline_memcpy_async(tile, p, 8, 4);
}

// CHECK-LABEL: .entry k_wait_prior(
// CHECK: cp.async.wait_group 2
extern "C" __global__ void k_wait_prior() {
  __pipeline_commit();
  __pipeline_wait_prior(2);
}

// CHECK-LABEL: .entry k_arrive_on(
// CHECK: cp.async.mbarrier.arrive
extern "C" __global__ void k_arrive_on() { __pipeline_arrive_on(&gate); }

// CHECK-LABEL: .entry k_barrier_init(
// CHECK: mbarrier.init
extern "C" __global__ void k_barrier_init() { __mbarrier_init(&gate, 32); }

// CHECK-LABEL: .entry k_barrier_test(
// CHECK: mbarrier.test_wait
extern "C" __global__ void k_barrier_test(int *p) {
  *p = __mbarrier_test_wait(&gate, __mbarrier_arrive(&gate));
}

// CHECK-LABEL: .entry k_barrier_class(
// CHECK: mbarrier.arrive_drop
extern "C" __global__ void k_barrier_class() {
  __shared__ nvcuda::experimental::awbarrier b;
  nvcuda::experimental::init(&b, 32);
  b.arrive_and_drop();
}
