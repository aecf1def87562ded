; RUN: %opt -passes=ptxlower-cache-policies %s | FileCheck %s --implicit-check-not=with_policy

target triple = "nvptx64-nvidia-cuda"

declare ptr @__ptxlower_with_policy(ptr, i64)

; CHECK: ld.global.L2::cache_hint.b32 {{.*}} i64 %policy)
; CHECK: st.global.L2::cache_hint.b32 {{.*}} i64 %policy)
; CHECK: load volatile i32, ptr %p
; CHECK: store ptr %p, ptr %other
define void @f(ptr %p, ptr %other, i64 %policy) {
  %q = call ptr @__ptxlower_with_policy(ptr %p, i64 %policy)
  %v = load float, ptr %q
  %next = getelementptr i8, ptr %q, i64 4
  store float %v, ptr %next
  %kept = load volatile i32, ptr %q
  store ptr %q, ptr %other
  ret void
}
