; IR may be linked with code that stores any address.
; CodeGenCUDA/loaded-pointers.cu has the cases where the pass fires.
; RUN: %opt -passes=ptxlower-infer-global-pointers %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NOT: addrspacecast
define ptx_kernel void @kernel(ptr %table) {
  %p = load ptr, ptr %table
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: @frozen(
; CHECK: addrspacecast ptr %p to ptr addrspace(1)
define ptx_kernel void @frozen(ptr %parameter) {
  %p = freeze ptr %parameter
  store i32 1, ptr %p
  ret void
}
