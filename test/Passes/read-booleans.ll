; It acts only on clang's own output, where such a trunc always reads a bool.
; RUN: %opt -passes=ptxlower-read-booleans %s | FileCheck %s --check-prefix=KEPT
; RUN: echo '__device__ int f(bool *p) { return *p; }' > %t.cu
; RUN: %device -O0 -emit-llvm %t.cu -o - | FileCheck %s

; CHECK: [[BYTE:%.*]] = load i8
; CHECK-NEXT: icmp ne i8 [[BYTE]], 0

target triple = "nvptx64-nvidia-cuda"

; KEPT: %odd = trunc i8 %byte to i1
define i1 @is_odd(ptr %p) {
  %byte = load i8, ptr %p
  %odd = trunc i8 %byte to i1
  ret i1 %odd
}
