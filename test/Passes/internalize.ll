; RUN: %opt -passes='ptxlower-internalize<whole-program>' %s | FileCheck %s
; RUN: %opt -passes=ptxlower-internalize %s | FileCheck %s --check-prefix=LINKED

target triple = "nvptx64-nvidia-cuda"

; CHECK: define internal i32 @_Z5twicei(
; LINKED: define i32 @_Z5twicei(
define i32 @_Z5twicei(i32 %x) {
  ret i32 %x
}

; CHECK: define i32 @for_the_linker(
define i32 @for_the_linker(i32 %x) {
  ret i32 %x
}

; CHECK: define ptx_kernel void @_Z1kv(
define ptx_kernel void @_Z1kv() {
  ret void
}
