; RUN: %opt -passes=ptxlower-infer-alignment %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) constant [8 x i64] zeroinitializer, align 8

; CHECK: load i8, ptr %row, align 8
; CHECK: load i8, ptr %third, align 2
; CHECK: load i8, ptr %any, align 1
; CHECK: load i8, ptr %fourth, align 4
; CHECK: load i8, ptr %unknown, align 1
define void @f(ptr %unknown, i64 %i) {
  %table = addrspacecast ptr addrspace(1) @table to ptr
  %row = getelementptr [2 x i64], ptr %table, i64 %i
  load i8, ptr %row, align 1
  %third = getelementptr i8, ptr %row, i64 2
  load i8, ptr %third, align 1
  %any = getelementptr i8, ptr %row, i64 %i
  load i8, ptr %any, align 1
  %bytes = shl i64 %i, 2
  %fourth = getelementptr i8, ptr %table, i64 %bytes
  load i8, ptr %fourth, align 1
  load i8, ptr %unknown, align 1
  ret void
}
