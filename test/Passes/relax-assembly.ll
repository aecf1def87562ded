; RUN: %opt -passes=ptxlower-relax-assembly %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: cvt.f32.f16{{.*}}(i16 %h) #[[ALONE:[0-9]]]
; CHECK: bar.sync{{.*}}() #[[UNKNOWN:[0-9]]]
; CHECK: add.cc{{.*}}(i32 1) #[[UNKNOWN]]
; CHECK: shfl{{.*}}(i32 1) #[[TOGETHER:[0-9]]]
; CHECK: @p exit{{.*}}() #[[UNKNOWN]]
; CHECK: bra{{.*}}() #[[UNKNOWN]]
; CHECK: "exit;", ""() #[[ENDS:[0-9]]]
define void @f(i16 %h) {
  call float asm "{ .reg .b16 t; mov.b16 t, $1; cvt.f32.f16 $0, t; }", "=f,h"(i16 %h) convergent
  call void asm sideeffect "{ .reg .pred p; setp.eq.u32 p, 1, 1; @p bar.sync 0; }", ""() convergent
  call i32 asm sideeffect "add.cc.u32 $0, $1, 1;", "=r,r"(i32 1) convergent
  call i32 asm sideeffect "shfl.sync.up.b32 $0, $1, 1, 0, -1;", "=r,r"(i32 1) convergent
  call void asm sideeffect "@p exit;", ""() convergent
  call void asm sideeffect "again: bra again;", ""() convergent
  call void asm sideeffect "exit;", ""() convergent
  ret void
}

; CHECK-DAG: #[[ALONE]] = { willreturn }
; CHECK-DAG: #[[UNKNOWN]] = { convergent }
; CHECK-DAG: #[[TOGETHER]] = { convergent willreturn }
; CHECK-DAG: #[[ENDS]] = { convergent noreturn }
