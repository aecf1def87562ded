; RUN: %opt -passes=ptxlower-fold-math %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare float @__nv_logf(float)
define internal float @_ZL4logff(float %x) {
  %y = call float @__nv_logf(float %x)
  ret float %y
}
define internal float @_ZL4sinff(float %x) {
  ret float %x
}

; CHECK-LABEL: @of_a_variable(
; CHECK: ret float 0x3FE62E4300000000
define float @of_a_variable() {
  %slot = alloca float
  store float 1.0, ptr %slot
  %one = load float, ptr %slot
  %two = fadd float %one, %one
  %y = call float @_ZL4logff(float %two)
  ret float %y
}

; An error, and the program's own function.
; CHECK-LABEL: @left_alone(
; CHECK-NEXT: call float @_ZL4logff(
; CHECK-NEXT: call float @_ZL4sinff(
define void @left_alone() {
  call float @_ZL4logff(float -1.0)
  call float @_ZL4sinff(float 1.0)
  ret void
}
