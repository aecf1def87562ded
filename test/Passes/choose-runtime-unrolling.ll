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

; LLVM ignores this pragma, because of the barrier.
; CHECK-LABEL: @count_of_block(
; CHECK-COUNT-4: call void @llvm.nvvm.bar.warp.sync
; CHECK-NOT: @llvm.nvvm.bar.warp.sync
define ptx_kernel void @count_of_block() {
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

; CHECK-LABEL: @count_of_thread(
; CHECK: call void @llvm.nvvm.bar.warp.sync
; CHECK-NOT: call void @llvm.nvvm.bar.warp.sync
define ptx_kernel void @count_of_thread() {
entry:
  %n = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

; A bare pragma asks for more copies. Without a barrier, a count is LLVM's to obey.
; CHECK-LABEL: @pragmas(
; CHECK-COUNT-9: store volatile i32 1
; CHECK-NOT: store volatile i32 1
; CHECK: store volatile i32 2
; CHECK-NOT: store volatile
define void @pragmas(ptr %p, i32 %first) {
entry:
  br label %bare
bare:
  %i = phi i32 [ %first, %entry ], [ %i.next, %bare ]
  store volatile i32 1, ptr %p
  %i.next = add nsw i32 %i, 32
  %i.more = icmp slt i32 %i.next, 256
  br i1 %i.more, label %bare, label %counted, !llvm.loop !0
counted:
  %j = phi i32 [ %first, %bare ], [ %j.next, %counted ]
  store volatile i32 2, ptr %p
  %j.next = add nsw i32 %j, 32
  %j.more = icmp slt i32 %j.next, 256
  br i1 %j.more, label %counted, label %exit, !llvm.loop !1
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 3}}
