; RUN: %opt -passes=ptxlower-note-unroll-pragmas,ptxlower-allow-ptxas-unrolling %s | FileCheck %s --check-prefix=PRAGMA
; RUN: %opt -passes=ptxlower-allow-ptxas-unrolling %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @long(
; CHECK: %[[LEFT:.*]] = phi i32 [ %{{.*}}, %entry ], [ %[[NEXT:.*]], %loop ]
; CHECK: %[[NEXT]] = add i32 %[[LEFT]], -4
; CHECK-NEXT: %done = icmp ne i32 %[[NEXT]], 0
; CHECK-NEXT: br i1 %done, label %loop, label %exit, !llvm.loop ![[FREE:[0-9]+]]
; PRAGMA-LABEL: @long(
; PRAGMA: icmp ne i32 %next, %n
define void @long(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = add i32 %i, 4
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @remainder(
; CHECK: icmp ne i2 %{{.*}}, 0
; CHECK-NEXT: !llvm.loop ![[KEPT:[0-9]+]]
define void @remainder(ptr %p, i2 %n) {
entry:
  br label %loop
loop:
  %i = phi i2 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = add i2 %i, 1
  %more = icmp ne i2 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

; CHECK-LABEL: @masked_remainder(
; CHECK: icmp ne i32 %{{.*}}, 0
; CHECK-NEXT: !llvm.loop ![[KEPT]]
define void @masked_remainder(ptr %p, i32 %n) {
entry:
  %left = and i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %left
  br i1 %more, label %loop, label %exit, !llvm.loop !1
exit:
  ret void
}

; CHECK: ![[FREE]] = distinct !{![[FREE]]}
; CHECK: ![[KEPT]] = distinct !{![[KEPT]], !{{[0-9]+}}}
!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.disable"}
