; RUN: %opt -passes=ptxlower-fuse-signs %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @sign(
; CHECK: %[[SIGN:.*]] = select i1 %c, float 1.0{{.*}}, float -1.0
; CHECK: @llvm.fma.f32(float %[[SIGN]], float %x, float %y)
define float @sign(i1 %c, float %x, float %y) {
  %minus = fneg float %x
  %v = select i1 %c, float %x, float %minus
  %sum = fadd float %y, %v
  ret float %sum
}

; CHECK-LABEL: @two_values(
; CHECK: fadd
define float @two_values(i1 %c, float %x, float %y) {
  %minus = fneg float %y
  %v = select i1 %c, float %x, float %minus
  %sum = fadd float %y, %v
  ret float %sum
}
