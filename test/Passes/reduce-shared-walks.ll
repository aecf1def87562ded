; RUN: %opt -passes=ptxlower-reduce-shared-walks %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [256 x float] undef

; CHECK-LABEL: @shared(
; CHECK: %lsr.iv
define void @shared() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds float, ptr addrspace(3) @tile, i64 %i
  store float 1.0, ptr addrspace(3) %e
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 256
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @global(
; CHECK-NOT: lsr
define void @global(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %e = getelementptr inbounds float, ptr addrspace(1) %p, i64 %i
  store float 1.0, ptr addrspace(1) %e
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 256
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
