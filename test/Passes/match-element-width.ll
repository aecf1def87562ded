; RUN: %opt -passes=ptxlower-match-element-width %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @words(
; CHECK: store <2 x i32> zeroinitializer, ptr %array, align 8
; CHECK: [[PAIR:%.*]] = load <2 x i32>, ptr %array, align 8
; CHECK: bitcast <2 x i32> [[PAIR]] to i64
define i64 @words(i64 %i) {
  %array = alloca [2 x float], align 8
  store i64 0, ptr %array
  %element = getelementptr float, ptr %array, i64 %i
  store float 1.0, ptr %element
  %both = load i64, ptr %array
  ret i64 %both
}

; CHECK-LABEL: @others(
; CHECK-NOT: <2 x i32>
define void @others(ptr %elsewhere) {
  %wide = alloca [2 x double]
  %words = alloca [2 x float], align 8
  store i64 0, ptr %wide
  store i64 0, ptr %elsewhere
  store volatile i64 0, ptr %words
  ret void
}
