; RUN: %opt -passes='ptxlower-correct-effects,function(early-cse,dse)' %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @surface(
; CHECK-COUNT-2: asm sideeffect "suld
define i32 @surface(i64 %s) {
  %a = call i32 asm "suld.b.1d.b32.trap $0, [$1, {0}];", "=r,l"(i64 %s) nounwind memory(none)
  call void asm sideeffect "sust.b.1d.b32.trap [$0, {0}], 1;", "l"(i64 %s)
  %b = call i32 asm "suld.b.1d.b32.trap $0, [$1, {0}];", "=r,l"(i64 %s) nounwind memory(none)
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: @accumulate(
; CHECK-COUNT-2: call void @llvm.nvvm.tcgen05.mma
define void @accumulate(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i) {
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i, i1 true, i32 0, i32 1, i32 0)
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i, i1 true, i32 0, i32 1, i32 0)
  ret void
}
