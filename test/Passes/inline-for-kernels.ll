; RUN: %opt -passes=ptxlower-inline-for-kernels %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Other modules may be linked with this one, so the linkage stays.
; CHECK: define linkonce_odr void @helper() #[[RAISED:[0-9]+]]
define linkonce_odr void @helper() {
  ret void
}

; CHECK: define void @small() #[[SMALL:[0-9]+]]
define void @small() optsize {
  ret void
}

; CHECK: attributes #[[RAISED]] = { "function-inline-threshold"=
; CHECK: attributes #[[SMALL]] = { optsize }
