; RUN: %opt -passes=ptxlower-cluster-addresses %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@cell = addrspace(3) global i32 undef

; CHECK-NOT: addrspacecast
; CHECK: %remote = load i32, ptr addrspace(7)
; CHECK: store i32 %remote, ptr addrspace(3) @cell
; CHECK: addrspacecast ptr addrspace(7) {{.*}} to ptr
define ptr @f(i32 %rank) {
  %mapped = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @cell, i32 %rank)
  %p = addrspacecast ptr addrspace(7) %mapped to ptr addrspace(3)
  %remote = load i32, ptr addrspace(3) %p
  store i32 %remote, ptr addrspace(3) @cell
  %generic = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %generic
}
