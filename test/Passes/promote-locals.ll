; RUN: %opt -passes=ptxlower-promote-locals %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @take(ptr)

; CHECK-NOT: %x = alloca
; CHECK: %escapes = alloca
; CHECK: call void (...) @llvm.fake.use(i32 %n)
; CHECK: #dbg_value(i32 %n
; CHECK: ret i32 %n
define i32 @f(i32 %n) noinline optnone !dbg !3 {
  %x = alloca i32
  %escapes = alloca i32
    #dbg_declare(ptr %x, !4, !DIExpression(), !5)
  store i32 %n, ptr %x
  call void @take(ptr %escapes)
  %value = load i32, ptr %x
  ret i32 %value
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, type: !DISubroutineType(types: !{}))
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!5 = !DILocation(line: 1, scope: !3)
