// RUN: not ptxlower-tblgen -I %root/include/Builtins %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not test -e %t

include "Schema.td"

def Tests : Family<"", "">;
defvar Pointee = Address<"p", Pointer<Int>, ReadWrite, [Global]>;

let Group = Tests in {
// CHECK: error: __a: operand 'x' is named twice
def __a : PTXBuiltin<Void, [Value<"x", Int>, Value<"x", Int>], "op <x>;">;

// CHECK: error: __b: LLVM has no intrinsic 'llvm.nvvm.membar.moon'
def __b : Builtin<Void, [Selector<"s", [Choice<0, "cta">, Choice<1, "moon">]>], Intrinsic<"nvvm.membar.<s>">, "">;

// CHECK: error: __c: it has no operand 'y'
// CHECK: error: __c: its PTX ignores 'x'
// CHECK: error: __c: its PTX and its result type disagree
def __c : PTXBuiltin<Int, [Value<"x", Int>], "op <y>;">;

// CHECK: error: __d: 'mul' is no atomic operation
def __d : Builtin<Int, [Pointee, Value<"v", Int>], Atomic<"mul", "">, "">;

// CHECK: error: __e: operand 'p' is const but written
def __e : PTXBuiltin<Void, [Address<"p", Pointer<Int, const = 1>, Write, [Global]>], "op <p>;">;

// CHECK: error: __f: operand 's' lists a value twice
def __f : PTXBuiltin<Void, [Selector<"s", [Choice<0, "a">, Choice<0, "b">]>], "op.<s>;">;

// CHECK: error: __g: its overloads do not fit 'llvm.fabs'
def __g : Builtin<Float, [Value<"x", Float>], Intrinsic<"fabs">, "">;
}

// CHECK: error: __h: it belongs to no family
def __h : PTXBuiltin<Void, [], "op;">;
