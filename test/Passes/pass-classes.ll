; RUN: %opt -passes=ptxlower-pass-classes %s | FileCheck %s --implicit-check-not=ptxlower.classes

target triple = "nvptx64-nvidia-cuda"

%Owner = type { ptr }
%Plain = type { ptr }
%MoveOnly = type { i32 }
%Overlay = type { { i8, i32 } }
%Aligned = type { float, float }

; CHECK-DAG: declare void @take(ptr align 8, ptr byval(%Plain))
; CHECK-DAG: declare void @make(ptr sret(%MoveOnly) align 4, i32)
; CHECK-DAG: declare alignstack(4) [2 x i32] @fill()
; CHECK-DAG: declare alignstack(8) %Aligned @pair()
declare void @take(ptr byval(%Owner) align 8, ptr byval(%Plain))
declare %MoveOnly @make(i32)
declare %Overlay @fill()
declare %Aligned @pair()

; CHECK: define ptx_kernel void @k(ptr byval(%Owner) %o, ptr %f)
; CHECK: call void %f(ptr %o)
define ptx_kernel void @k(ptr byval(%Owner) %o, ptr %f) {
  call void %f(ptr byval(%Owner) %o)
  ret void
}

!ptxlower.classes = !{!0, !1, !2, !3}
!0 = !{%Owner poison, i32 1, i32 8}
!1 = !{%MoveOnly poison, i32 2, i32 4}
!2 = !{%Overlay poison, i32 4, i32 4}
!3 = !{%Aligned poison, i32 0, i32 8}
