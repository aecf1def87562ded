; RUN: %opt -passes=ptxlower-kernel-attributes %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@maxnreg = private constant [13 x i8] c"nvvm.maxnreg\00"
@mine = private constant [5 x i8] c"mine\00"
@forty = private constant { i32 } { i32 40 }
; CHECK: @llvm.global.annotations = appending global [1 x {{.*}} { ptr @k, ptr @mine,
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @k, ptr @maxnreg, ptr null, i32 1, ptr @forty },
  { ptr, ptr, ptr, i32, ptr } { ptr @k, ptr @mine, ptr null, i32 1, ptr null }]

; CHECK: attributes #0 = { "nvvm.maxnreg"="40" }
define ptx_kernel void @k() {
  ret void
}
