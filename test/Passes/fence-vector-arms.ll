; RUN: %opt -passes=ptxlower-fence-vector-arms %s | FileCheck %s
; RUN: %opt -passes=ptxlower-fence-vector-arms,ptxlower-unfence-vector-arms %s | FileCheck %s --check-prefix=UNDONE

target triple = "nvptx64-nvidia-cuda"

; UNDONE-NOT: asm

; CHECK-LABEL: @either(
; CHECK: vector:
; CHECK-NEXT: asm sideeffect
; CHECK-NEXT: store <2 x float>
; CHECK-NEXT: asm sideeffect
; CHECK-NOT: asm
define void @either(ptr %p, i1 %aligned) {
  br i1 %aligned, label %vector, label %scalars
vector:
  store <2 x float> zeroinitializer, ptr %p, align 8
  ret void
scalars:
  store float 0.0, ptr %p, align 4
  %next = getelementptr float, ptr %p, i64 1
  store float 0.0, ptr %next, align 4
  ret void
}

; The other branch is no alternative, since it stores less.
; CHECK-LABEL: @tail(
; CHECK-NOT: asm
define void @tail(ptr %p, i1 %whole) {
  br i1 %whole, label %vector, label %scalar
vector:
  store <2 x float> zeroinitializer, ptr %p, align 8
  ret void
scalar:
  store float 0.0, ptr %p, align 4
  ret void
}
