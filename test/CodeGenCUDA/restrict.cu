// A load is ld.global.nc where __restrict__ shows that the kernel never writes there.
// REQUIRES: tuning
// RUN: %ptx %s -o - | %assembled | FileCheck %s

__device__ void copy(const float *__restrict__ from, float *__restrict__ to) {
  to[threadIdx.x] = from[threadIdx.x];
}

extern "C" {

// CHECK-LABEL: .entry variable(
// CHECK: ld.global.nc
__global__ void variable(const void *raw, float *out) {
  const float *__restrict__ in = (const float *)raw + blockIdx.x;
  __syncthreads();
  *out = *in;
}

// CHECK-LABEL: .entry written_before(
// CHECK-NOT: ld.global.nc
__global__ void written_before(float *in, float *out, float *other) {
  *other = 1;
  copy(in, out);
}

// CHECK-LABEL: .entry written_by_assembly(
// CHECK-NOT: ld.global.nc
__global__ void written_by_assembly(int *in, int *__restrict__ out) {
  asm("atom.add.u32 %0, [%1], 1;" : "=r"(*out) : "l"(in));
  out[1] = *in;
}

// Each call may read what the last one wrote.
// CHECK-LABEL: .entry rows(
// CHECK-NOT: ld.global.nc
__global__ void rows(const float *in, float *out, int n) {
#pragma unroll 1
  for (int i = 0; i < n; ++i)
    copy(in + i * 32, out + i * 32);
}

// CHECK-LABEL: .entry parameter_used_too(
// CHECK-NOT: ld.global.nc
__global__ void parameter_used_too(const float *raw, float *out) {
  const float *__restrict__ in = raw + 32;
  *out = *in;
  out[1] = *raw;
}

// CHECK-LABEL: .entry inner_block(
// CHECK-NOT: ld.global.nc
__global__ void inner_block(const float *raw, float *out, float *other, int i) {
  *other = 1;
  {
    const float *__restrict__ in = raw;
    *out = in[i];
  }
}
}
