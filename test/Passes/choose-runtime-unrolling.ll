; RUN: %opt -passes=ptxlower-choose-runtime-unrolling %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @uniform_count(
; CHECK-COUNT-5: call void @llvm.nvvm.bar.warp.sync
; CHECK-NOT: @llvm.nvvm.bar.warp.sync
define ptx_kernel void @uniform_count(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Each thread may pass another count to a device function.
; CHECK-LABEL: @divergent_count(
; CHECK: call void @llvm.nvvm.bar.warp.sync
; CHECK-NOT: call void @llvm.nvvm.bar.warp.sync
define void @divergent_count(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
