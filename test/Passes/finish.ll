; RUN: %opt -passes=ptxlower-lower-builtins %s | FileCheck %s --check-prefix=TAGGED
; RUN: %opt -passes=ptxlower-lower-builtins,ptxlower-finish %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; TAGGED: "ptxlower-
; CHECK-NOT: "ptxlower-
; CHECK: call void @f(i32 %n) #[[MINE:[0-9]]]
; CHECK-NOT: "ptxlower-
; CHECK: #[[MINE]] = { "mine" }
; CHECK-NOT: "ptxlower-
define void @f(i32 %n) "target-cpu"="sm_90" {
  call void @__nvvm_barrier_sync(i32 %n)
  call void @f(i32 %n) "mine"
  ret void
}

declare void @__nvvm_barrier_sync(i32)
