; It acts only on clang's own output.
; RUN: %opt -passes=ptxlower-avoid-poison,ptxlower-wrap-products %s | FileCheck %s --check-prefix=KEPT
; RUN: echo '__device__ long f(int x, int *p, unsigned long i) { return (x << *p) + __builtin_clz(p[i]) + (long)(x * 77) + p[x * 5]; }' > %t.cu
; RUN: %device -O2 -mllvm -print-after=ptxlower-avoid-poison,ptxlower-wrap-products %t.cu -o %t 2>&1 | FileCheck %s

; CHECK: After ptxlower-avoid-poison
; CHECK: [[HIDDEN:%.*]] = call i32 @llvm.nvvm.move.i32(
; CHECK: [[COUNT:%.*]] = select i1 {{.*}}, i32 [[HIDDEN]],
; CHECK: shl i32 {{.*}}, [[COUNT]]
; CHECK: getelementptr inbounds i32,
; CHECK: @llvm.ctlz.i32(i32 {{.*}}, i1 false)
; CHECK: After ptxlower-wrap-products
; CHECK: mul i32 {{.*}}, 77
; CHECK: mul nsw i32 {{.*}}, 5

target triple = "nvptx64-nvidia-cuda"

; KEPT: %s = shl nsw i32 %x, %n
define i64 @foreign(i32 %x, i32 %n) {
  %s = shl nsw i32 %x, %n
  %w = sext i32 %s to i64
  ret i64 %w
}
