; RUN: %opt -passes='ptxlower-correct-effects,function(early-cse,dse)' %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @accumulate(
; CHECK-COUNT-2: call void @llvm.nvvm.tcgen05.mma
define void @accumulate(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i) {
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i, i1 true, i32 0, i32 1, i32 0)
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i, i1 true, i32 0, i32 1, i32 0)
  ret void
}
