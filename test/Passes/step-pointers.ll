; RUN: %opt -passes=ptxlower-step-pointers %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @cannot_wrap(
; CHECK: %[[P:.*]] = phi ptr
; CHECK-NOT: sext
; CHECK: getelementptr i8, ptr %[[P]], i64 4
define void @cannot_wrap(ptr %a, i32 %row, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add nsw i32 %row, %i
  %wide = sext i32 %index to i64
  %p = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_wrap(
; CHECK-NOT: phi ptr
; CHECK: ret void
define void @may_wrap(ptr %a, i32 %row, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = add i32 %row, %i
  %wide = zext i32 %index to i64
  %p = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @in_assembly(
; CHECK: %[[P:.*]] = phi ptr
; CHECK: %[[SAME:.*]] = getelementptr i8, ptr %[[P]], i64 0
; CHECK: call i32 asm {{.*}}(ptr %[[SAME]])
define void @in_assembly(ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %a, i32 %i
  call i32 asm sideeffect "ld.cs.u32 $0, [$1];", "=r,l"(ptr %p)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
