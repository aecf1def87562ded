; RUN: %opt -passes=ptxlower-scope-markers %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @f(
; CHECK-NEXT: load atomic i32, ptr %p syncscope("block") acquire
; CHECK-NEXT: load atomic i32, ptr %p acquire
define void @f(ptr %p) {
  %q = call ptr @__ptxlower_scoped_address_0(ptr %p, i32 2)
  %marked = load atomic i32, ptr %q acquire, align 4
  %plain = load atomic i32, ptr %p acquire, align 4
  ret void
}

declare ptr @__ptxlower_scoped_address_0(ptr, i32)
