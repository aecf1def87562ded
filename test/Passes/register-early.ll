; RUN: %opt -passes=ptxlower-register-early %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK: @llvm.global_ctors = {{.*}} { i32 65535, ptr @own, ptr null }, {{.*}} { i32 65533, ptr @__cuda_module_ctor, ptr null }
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 65535, ptr @own, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @__cuda_module_ctor, ptr null }]

define internal void @own() { ret void }
define internal void @__cuda_module_ctor() { ret void }
