; RUN: %opt -passes=ptxlower-mix-with-nvcc %s | FileCheck %s --check-prefixes=CHECK,CLANG --implicit-check-not=alias
; RUN: %opt '-passes=ptxlower-mix-with-nvcc<nvcc-names>' %s | FileCheck %s --check-prefixes=CHECK,NVCC

target triple = "x86_64-unknown-linux-gnu"

; CHECK: @_ZN2v21kIiEEvT_ = weak alias void (), ptr @_ZN2v216__device_stub__kIiEEvT_
; CHECK: @plain = weak alias void (), ptr @__device_stub__plain
define void @_ZN2v216__device_stub__kIiEEvT_() { ret void }
define void @__device_stub__plain() { ret void }
define internal void @_ZL21__device_stub__hiddenv() { ret void }
define void @not__device_stub__either() { ret void }

; CLANG: declare void @_Z20__device_stub__otherv()
; NVCC: declare void @_Z5otherv()
declare void @_Z20__device_stub__otherv()
