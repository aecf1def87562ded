; RUN: %opt -passes=ptxlower-unroll-for-registers %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @local(
; CHECK: br i1 %more, label %loop, label %exit, !llvm.loop
define void @local() {
entry:
  %array = alloca [8 x float]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr float, ptr %array, i64 %i
  store float 0.0, ptr %p
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 8
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The index would still be unknown.
; CHECK-LABEL: @shifted(
; CHECK: br i1 %more, label %loop, label %exit{{$}}
define void @shifted(i64 %first) {
entry:
  %array = alloca [16 x float]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %index = add i64 %first, %i
  %p = getelementptr float, ptr %array, i64 %index
  store float 0.0, ptr %p
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 8
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK: !"llvm.loop.unroll.count", i32 8
