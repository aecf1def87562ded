; RUN: %opt -passes=ptxlower-infer-read-only-loads %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @restricted_output(
; CHECK: load i32, ptr %in, align 4, !invariant.load
; CHECK: load i32, ptr %out, align 4{{$}}
define ptx_kernel void @restricted_output(ptr %in, ptr noalias %out) {
  %x = load i32, ptr %in
  %y = load i32, ptr %out
  %next = getelementptr i32, ptr %out, i64 1
  store i32 %x, ptr %next
  ret void
}

; Another thread may write before the fence.
; CHECK-LABEL: @fenced(
; CHECK-NOT: !invariant.load
define ptx_kernel void @fenced(ptr %in, ptr noalias %out) {
  fence acquire
  %x = load i32, ptr %in
  store i32 %x, ptr %out
  ret void
}
