; RUN: %opt -passes=ptxlower-mark-managed %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: @total = addrspace(1) externally_initialized global i32 0{{$}}
; CHECK: @plain = addrspace(1) global i32 0, section "other"
; CHECK: !nvvm.annotations = !{!0}
; CHECK: !0 = !{ptr addrspace(1) @total, !"managed", i32 1}
@total = addrspace(1) global i32 0, section "ptxlower.managed"
@plain = addrspace(1) global i32 0, section "other"
