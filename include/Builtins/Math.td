//===- Math.td - Absolute value and 2^x -----------------------------------===//

def MathFamily : Family<"Math",
  "PTX has no `ex2` for doubles, so `__nvvm_ex2_approx_d` is a polynomial. It "
  "is within 1 ulp, and exact for integers.">;

let Group = MathFamily in {
  def __nvvm_fabs_f     : Unary<Float, "nvvm.fabs", "abs.f32">;
  def __nvvm_fabs_ftz_f : Unary<Float, "nvvm.fabs.ftz", "abs.ftz.f32">;
  def __nvvm_fabs_d     : Unary<Double, "fabs", "abs.f64">;

  def __nvvm_ex2_approx_f : Unary<Float, "nvvm.ex2.approx", "ex2.approx.f32">;
  def __nvvm_ex2_approx_ftz_f
      : Unary<Float, "nvvm.ex2.approx.ftz", "ex2.approx.ftz.f32">;
  def __nvvm_ex2_approx_d
      : Builtin<Double, [Value<"x", Double>], Exp2Series, "fma.rn.f64">;
}
