; RUN: %opt -passes=ptxlower-name-expressions %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: module asm "// __ptxlower_name_0 _Z1fv"
; CHECK-NOT: @__ptxlower_name_0
; CHECK: @other = global ptr @unnamed
@__ptxlower_name_0 = global ptr @_Z1fv
@other = global ptr @unnamed

; CHECK: define weak_odr void @_Z1fv(
define linkonce_odr void @_Z1fv() {
  ret void
}

; CHECK: define linkonce_odr void @unnamed(
define linkonce_odr void @unnamed() {
  ret void
}
