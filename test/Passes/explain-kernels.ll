; RUN: split-file %s %t
; RUN: %opt -passes='ptxlower-note-wanted-unrolling,ptxlower-explain-kernels' %t/quiet.ll -o /dev/null 2>&1 | count 0
; RUN: %opt -passes=ptxlower-explain-kernels %t/quiet.ll -o /dev/null 2>&1 | count 0
; RUN: %ptx %t/k.cu -o %t/plain.ptx 2>&1 | count 0
; RUN: %ptx %t/k.cu -o %t/told.ptx --kernel-remarks 2> %t/log && cmp %t/plain.ptx %t/told.ptx
; RUN: grep remark: %t/log | sort -t: -k2n | FileCheck %s --implicit-check-not=remark:

; CHECK: k.cu:4:{{.*}}remark: a local variable of 64 bytes stays in memory, because this index is no constant
; CHECK: k.cu:9:{{.*}}remark: this loop is not unrolled in full, because the number of its trips is no constant
; CHECK: k.cu:13:{{.*}}remark: this access is generic
; CHECK: k.cu:16:{{.*}}remark: a local variable of 4 bytes stays in memory, because this call takes its address

;--- quiet.ll
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  store i32 0, ptr %p
  ret void
}
;--- k.cu
__global__ void indexed(float *p, int i) {
  float a[16];
  for (int n = 0; n < 16; ++n) a[n] = p[n];
  *p = a[i];
}
__global__ void loops(float *p, int n) {
  _Pragma("unroll") for (int i = 0; i < 4; ++i) p[i] += 1;
#pragma unroll
  for (int i = 0; i < n; ++i) p[i] *= 2;
}
__global__ void either(int *p, bool near) {
  __shared__ int s;
  atomicAdd(near ? &s : p, 1);
}
__device__ __noinline__ void set(int *p) { *p = clock(); }
__global__ void passed(int *p) { int v; set(&v); *p = v; printf("%d", v); }
