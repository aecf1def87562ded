; RUN: %opt -passes=ptxlower-limit-full-unrolling %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @huge(
; CHECK: !llvm.loop ![[HUGE:[0-9]+]]
define void @huge(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 8192
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @modest(
; CHECK: !llvm.loop ![[MODEST:[0-9]+]]
define void @modest(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 64
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

; CHECK-LABEL: @integers(
; CHECK: !llvm.loop ![[INTEGERS:[0-9]+]]
define i32 @integers(i32 %seed) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %seed, %entry ], [ %y, %loop ]
  %square = mul i32 %x, %x
  %y = xor i32 %square, %i
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 20000
  br i1 %more, label %loop, label %exit, !llvm.loop !3
exit:
  ret i32 %y
}

; CHECK: ![[HUGE]] = distinct !{![[HUGE]], ![[COUNT:[0-9]+]]}
; CHECK: ![[COUNT]] = !{!"llvm.loop.unroll.count", i32 1024}
; CHECK: ![[MODEST]] = distinct !{![[MODEST]], ![[ENABLE:[0-9]+]]}
; CHECK: ![[ENABLE]] = !{!"llvm.loop.unroll.enable"}
; CHECK: ![[INTEGERS]] = distinct
; CHECK-NEXT: !{!"llvm.loop.unroll.count", i32 500}
!3 = distinct !{!3, !2}
!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.enable"}
