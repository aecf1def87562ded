; RUN: not %opt -passes=ptxlower-check-operands-early %s 2>&1 | FileCheck %s
; RUN: not %opt -passes=ptxlower-check-operands %s 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) global i32 0

; CHECK-NOT: error
define void @possibly_right(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK: error: {{.*}}wrong{{.*}}the address of this atomic operation points to constant memory
; CHECK-NOT: error
define void @wrong() {
  %old = atomicrmw add ptr addrspacecast (ptr addrspace(4) @table to ptr), i32 1 monotonic
  ret void
}
