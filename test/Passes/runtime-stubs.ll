; RUN: %opt -passes=ptxlower-runtime-stubs %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: define internal void @__cxa_pure_virtual()
; CHECK-NEXT: @llvm.trap
declare void @__cxa_pure_virtual()

; CHECK: define void @__cxa_deleted_virtual()
; CHECK-NEXT: ret void
define void @__cxa_deleted_virtual() {
  ret void
}
