; It acts only on clang's own output.
; RUN: %opt -passes=ptxlower-narrow-long-double %s | FileCheck %s --check-prefix=KEPT
; RUN: echo '__device__ double f(double x) { return x * 3.0L; }' > %t.cu
; RUN: %device -emit-llvm %t.cu -o - | FileCheck %s --implicit-check-not=fp128
; RUN: echo '__global__ void k(__float128 *x) { *x *= *x; }' > %t.cu
; RUN: not %device %t.cu -o - 2>&1 | grep "cu:1:.*error: device code cannot compute with '__float128'"

; CHECK: fmul {{.*}}double %{{.*}}, 3.0

target triple = "nvptx64-nvidia-cuda"

; KEPT: fadd fp128
define fp128 @twice(fp128 %x) {
  %y = fadd fp128 %x, %x
  ret fp128 %y
}
