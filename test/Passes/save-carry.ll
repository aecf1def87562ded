; RUN: %opt -passes=ptxlower-save-carry %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @beside_wide_sum(
; CHECK-NEXT: ".reg .b32 %ptxlower_carry;"
; CHECK-NEXT: "add.cc.u32 $0, $1, $1;\0A\09addc.u32 %ptxlower_carry, 0, 0;"
; CHECK: "add.cc.u32 %ptxlower_carry, %ptxlower_carry, -1;\0A\09addc.u32 $0, 0, 0;
define i128 @beside_wide_sum(i32 %x, i128 %wide) {
  call i32 asm sideeffect "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %x)
  %sum = add i128 %wide, 1
  call i32 asm sideeffect "addc.u32 $0, 0, 0;", "=r"()
  ret i128 %sum
}

; CHECK-LABEL: @alone(
; CHECK-NOT: ptxlower_carry
define void @alone(i32 %x) {
  call i32 asm sideeffect "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %x)
  ret void
}
