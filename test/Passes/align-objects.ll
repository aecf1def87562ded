; RUN: %opt -passes=ptxlower-align-objects %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: %wide = alloca [8 x float], align 16
; CHECK: %narrow = alloca [8 x float], align 4
define void @f() {
  %wide = alloca [8 x float], align 4
  %narrow = alloca [8 x float], align 4
  store <4 x float> zeroinitializer, ptr %wide, align 16
  store float 0.0, ptr %narrow, align 4
  ret void
}
