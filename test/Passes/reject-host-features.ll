; RUN: not %opt -passes=ptxlower-reject-host-features %s 2>&1 | FileCheck %s --implicit-check-not=error

target triple = "nvptx64-nvidia-cuda"

; CHECK: error: {{.*}}device code cannot use dynamic_cast
define ptr @f(ptr %p) {
  %q = call ptr @__dynamic_cast(ptr %p, ptr null, ptr null, i64 0)
  ret ptr %q
}

declare ptr @__dynamic_cast(ptr, ptr, ptr, i64)

; One that nothing calls is no error.
declare ptr @llvm.coro.begin(token, ptr)
