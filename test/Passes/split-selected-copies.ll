; RUN: %opt -passes=ptxlower-split-selected-copies %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @one_is_local(
; CHECK: then:
; CHECK-NEXT: memcpy{{.*}}(ptr %v, ptr %p,
; CHECK: else:
; CHECK-NEXT: memcpy{{.*}}(ptr %v, ptr %zero,
; CHECK: join:
; CHECK-NEXT: ret
define void @one_is_local(i1 %c, ptr %p) {
  %v = alloca <4 x i32>
  %zero = alloca <4 x i32>
  br i1 %c, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %from = phi ptr [ %p, %then ], [ %zero, %else ]
  call void @llvm.memcpy(ptr %v, ptr %from, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: @neither_is(
; CHECK: memcpy{{.*}}(ptr %v, ptr %from,
define void @neither_is(i1 %c, ptr %p, ptr %q) {
  %v = alloca <4 x i32>
  br i1 %c, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %from = phi ptr [ %p, %then ], [ %q, %else ]
  call void @llvm.memcpy(ptr %v, ptr %from, i64 16, i1 false)
  ret void
}
