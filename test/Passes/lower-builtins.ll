; RUN: %opt -passes=ptxlower-lower-builtins %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @f(
; CHECK: atomicrmw umax ptr %p, i32 1 syncscope("block") monotonic
; CHECK: call i32 @no_builtin(ptr %p, i32 1)
define void @f(ptr %p) "target-cpu"="sm_90" {
  %a = call i32 @__nvvm_atom_cta_max_gen_ui(ptr %p, i32 1)
  %b = call i32 @no_builtin(ptr %p, i32 1)
  ret void
}

declare i32 @__nvvm_atom_cta_max_gen_ui(ptr, i32)
declare i32 @no_builtin(ptr, i32)
