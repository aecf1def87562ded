; RUN: %opt -passes=ptxlower-contract-products %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @only_sums(
; CHECK-NOT: fmul
; CHECK-COUNT-2: call {{.*}}@llvm.fma.f32(float %a, float %b,
define float @only_sums(float %a, float %b, float %c) {
  %p = fmul contract float %a, %b
  %s = fadd contract float %p, %c
  %d = fsub contract float %p, %s
  ret float %d
}

; CHECK-LABEL: @also_stored(
; CHECK: [[P:%.*]] = call float @llvm.nvvm.mul.rn.f(float %a, float %b)
; CHECK: fadd contract float [[P]], %c
define float @also_stored(float %a, float %b, float %c, ptr %out) {
  %p = fmul contract float %a, %b
  store float %p, ptr %out
  %s = fadd contract float %p, %c
  ret float %s
}

; CHECK-LABEL: @from_itself(
; CHECK: [[P:%.*]] = call double @llvm.nvvm.mul.rn.d(double %a, double %b)
; CHECK: fsub contract double [[P]], [[P]]
define double @from_itself(double %a, double %b) {
  %p = fmul contract double %a, %b
  %q = fmul contract double %b, %a
  %d = fsub contract double %p, %q
  ret double %d
}

; CHECK-LABEL: @half_also_stored(
; CHECK: @llvm.arithmetic.fence.f16
define half @half_also_stored(half %a, half %b, ptr %out) {
  %p = fmul contract half %a, %b
  store half %p, ptr %out
  %s = fadd contract half %p, %a
  ret half %s
}

; CHECK-LABEL: @not_allowed(
; CHECK-NEXT: fmul float
; CHECK-NEXT: fadd contract float
define float @not_allowed(float %a, float %b) {
  %p = fmul float %a, %b
  %s = fadd contract float %p, %a
  ret float %s
}
