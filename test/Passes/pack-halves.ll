; RUN: %opt -passes=ptxlower-pack-halves %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @halves(
; CHECK: [[LOW:%.*]] = insertelement <2 x i16> poison, i16 %low, i64 0
; CHECK: [[PAIR:%.*]] = insertelement <2 x i16> [[LOW]], i16 %high, i64 1
; CHECK: bitcast <2 x i16> [[PAIR]] to i32
define i32 @halves(i16 %low, i16 %high) {
  %l = zext i16 %low to i32
  %h = zext i16 %high to i32
  %top = shl i32 %h, 16
  %word = or i32 %l, %top
  ret i32 %word
}

; CHECK-LABEL: @overlapping(
; CHECK-NOT: insertelement
define i32 @overlapping(i16 %low, i16 %high) {
  %l = sext i16 %low to i32
  %h = zext i16 %high to i32
  %top = shl i32 %h, 16
  %word = or i32 %l, %top
  ret i32 %word
}
