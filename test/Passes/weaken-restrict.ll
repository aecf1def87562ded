; RUN: %opt -passes=ptxlower-weaken-restrict %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: @helper(ptr %to, ptr %from)
define void @helper(ptr noalias %to, ptr noalias %from) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v = load i32, ptr %from
  store i32 %v, ptr %to
  ret void
}

; CHECK: @kernel(ptr %to, ptr noalias %from)
define ptx_kernel void @kernel(ptr noalias %to, ptr noalias %from) {
  call void @helper(ptr %to, ptr %from)
  ret void
}

; CHECK: @alone(ptr noalias %to)
define void @alone(ptr noalias %to) {
  store i32 0, ptr %to
  ret void
}

; CHECK: @exits(ptr %to)
define ptx_kernel void @exits(ptr noalias %to) {
  store i32 0, ptr %to
  call void asm sideeffect "@p exit;", ""()
  store i32 1, ptr %to
  ret void
}

; CHECK: @traps(ptr %to)
define ptx_kernel void @traps(ptr noalias %to) {
  store i32 0, ptr %to
  call void @llvm.trap()
  unreachable
}
