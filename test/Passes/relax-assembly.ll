; RUN: %opt -passes=ptxlower-relax-assembly %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: cvt.f32.f16{{.*}}(i16 %h){{$}}
; CHECK: bar.sync{{.*}}() #0
; CHECK: add.cc{{.*}}(i32 1) #0
define void @f(i16 %h) {
  call float asm "{ .reg .b16 t; mov.b16 t, $1; cvt.f32.f16 $0, t; }", "=f,h"(i16 %h) convergent
  call void asm sideeffect "{ .reg .pred p; setp.eq.u32 p, 1, 1; @p bar.sync 0; }", ""() convergent
  call i32 asm sideeffect "add.cc.u32 $0, $1, 1;", "=r,r"(i32 1) convergent
  ret void
}
