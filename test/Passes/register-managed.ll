; RUN: %opt -passes=ptxlower-register-managed %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@total = internal global i32 undef, section "ptxlower.managed"
@elsewhere = external global i32, section "ptxlower.managed"
@plain = internal global i32 undef

; CHECK: call void @__cudaRegisterManagedVar(ptr %module, ptr @total.address, ptr null)
; CHECK: call void @__cudaRegisterVar(ptr %module, ptr @plain, ptr null)
define void @register(ptr %module) {
  call void @__cudaRegisterVar(ptr %module, ptr @total, ptr null)
  call void @__cudaRegisterVar(ptr %module, ptr @plain, ptr null)
  ret void
}
declare void @__cudaRegisterVar(ptr, ptr, ptr)

; CHECK: [[FROM:%.*]] = call ptr @__ptxlower_managed.elsewhere()
; CHECK: load i32, ptr [[FROM]]
; CHECK: [[TO:%.*]] = call ptr @__ptxlower_managed.total()
; CHECK: store i32 %v, ptr [[TO]]
define void @use() {
  %v = load i32, ptr @elsewhere
  store i32 %v, ptr @total
  ret void
}

; CHECK: define internal ptr @__ptxlower_managed.total()
; CHECK: call void @__cudaInitModule(
