; RUN: %opt -passes=ptxlower-fill-shadows %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK: @table = internal constant [2 x i32] [i32 1, i32 2]
; CHECK: @other = internal global i32 undef
@table = internal constant [2 x i32] undef
@other = internal global i32 undef

@marker = private constant [15 x i8] c"ptxlower.value\00"
@mine = private constant [5 x i8] c"mine\00"
@value = private constant { [2 x i32] } { [2 x i32] [i32 1, i32 2] }
; CHECK: @llvm.global.annotations = appending global [1 x {{.*}} { ptr @other, ptr @mine,
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @table, ptr @marker, ptr null, i32 1, ptr @value },
  { ptr, ptr, ptr, i32, ptr } { ptr @other, ptr @mine, ptr null, i32 1, ptr @value }]
