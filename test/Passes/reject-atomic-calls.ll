; RUN: not %opt -passes=ptxlower-reject-atomic-calls %s 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: error: {{.*}}an atomic object must have 1, 2, 4, 8 or 16 bytes
define void @f(ptr %p) {
  call void @__atomic_load(i64 24, ptr %p, ptr %p, i32 0)
  call void @__atomic_store(i64 24, ptr %p, ptr %p, i32 0)
  ret void
}

declare void @__atomic_load(i64, ptr, ptr, i32)

; The program's own definition serves.
; CHECK-NOT: error
define void @__atomic_store(i64, ptr, ptr, i32) {
  ret void
}
