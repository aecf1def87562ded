; RUN: %opt -passes=ptxlower-read-only-loads %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global i32 undef

; CHECK-LABEL: @vector(
; CHECK: %v = load <4 x float>, ptr addrspace(1) {{.*}} !invariant.load
; CHECK-NEXT: ret <4 x float> %v
define <4 x float> @vector(ptr %p) {
  %v = load <4 x float>, ptr %p, !nontemporal !0
  %f = freeze <4 x float> %v
  ret <4 x float> %f
}

; CHECK-LABEL: @then_written(
; CHECK: %old = load i32, ptr addrspace(1) {{.*}} !invariant.load
; CHECK-NEXT: asm sideeffect "", "r"(i32 %old)
; CHECK-NEXT: store
define i32 @then_written(ptr %p) {
  %old = load i32, ptr %p, !nontemporal !0
  store i32 5, ptr %p
  ret i32 %old
}

; CHECK-LABEL: @held_by_its_use(
; CHECK-NOT: asm
; CHECK: ret
define void @held_by_its_use(ptr %p, ptr %q) {
  %old = load i32, ptr %p, !nontemporal !0
  store i32 %old, ptr %q
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK-NOT: invariant
; CHECK: freeze
define <2 x i32> @unchanged(ptr %p) {
  %shared = load i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), !nontemporal !0
  %v = load <2 x i32>, ptr %p, !nontemporal !{i32 1}
  %f = freeze <2 x i32> %v
  ret <2 x i32> %f
}

!0 = !{i32 1, !"ldg"}
