//===- Half.td - 16-bit floating-point arithmetic -------------------------===//

def HalfFamily : Family<"Half precision",
  "A name spells the instruction's qualifiers.">;

defvar Halves = [Suffixed<"f16", Half>, Suffixed<"f16x2", Half2>];
defvar BFloats = [Suffixed<"bf16", BFloat>, Suffixed<"bf16x2", BFloat2>];

// NAME_f16 and NAME_f16x2, each the intrinsic of its own name.
multiclass HalfArithmetic<list<string> operands, Target least> {
  defvar dotted = !subst("_", ".", NAME);
  defvar opcode = !subst(".nan", ".NaN",
                         !subst("fmin", "min", !subst("fmax", "max", dotted)));
  foreach t = Halves in
    let Least = least in
    def "__nvvm_" # NAME # "_" # t.Suffix
        : Builtin<t.Ty, Values<t.Ty, operands>.List,
                  Intrinsic<"nvvm." # dotted # "." # t.Suffix>,
                  opcode # "." # t.Suffix>;
}

// An intrinsic of one operand that is overloaded on its type.
class Unary<Type type, string intrinsic, string instruction>
    : Builtin<type, [Value<"x", type>],
              Intrinsic<intrinsic, overloads = ["result"]>, instruction>;

let Group = HalfFamily in {

foreach ftz = ["", "_ftz"] in {
  defm fma_rn # ftz           : HalfArithmetic<["a", "b", "c"], Target<53, 42>>;
  defm fma_rn # ftz # "_sat"  : HalfArithmetic<["a", "b", "c"], Target<53, 42>>;
  defm fma_rn # ftz # "_relu" : HalfArithmetic<["a", "b", "c"], Target<80, 70>>;

  foreach op = ["fmin", "fmax"] in
    foreach nan = ["", "_nan"] in {
      defm op # ftz # nan : HalfArithmetic<["a", "b"], Target<80, 70>>;
      defm op # ftz # nan # "_xorsign_abs"
          : HalfArithmetic<["a", "b"], Target<86, 72>>;
    }

  defvar qualifier = !subst("_", ".", ftz);
  foreach t = Halves in
    let Least = Target<53, 65> in
    def __nvvm_fabs # ftz # "_" # t.Suffix
        : Unary<t.Ty, "nvvm.fabs" # qualifier, "abs" # qualifier # "." # t.Suffix>;
}

foreach relu = ["", "_relu"] in {
  defvar qualifier = !subst("_", ".", relu);

  // LLVM 22 has no intrinsic for these.
  foreach t = Halves # BFloats in
    let Least = Target<90, 81> in
    def __nvvm_fma_rn_oob # relu # "_" # t.Suffix
        : PTXBuiltin<t.Ty, Values<t.Ty, ["a", "b", "c"]>.List,
            "fma.rn.oob" # qualifier # "." # t.Suffix # " <result>, <a>, <b>, <c>;">;

  foreach rounding = ["rn", "rz"] in
    let Least = Target<80, 70> in
    def __nvvm_ff2f16x2_ # rounding # relu
        : Builtin<Half2, Values<Float, ["high", "low"]>.List,
                  Intrinsic<"nvvm.ff2f16x2." # rounding # qualifier>,
                  "cvt." # rounding # qualifier # ".f16x2.f32">;
}

foreach t = Halves in
  let Least = Target<75, 70> in
  def __nvvm_ex2_approx_ # t.Suffix
      : Unary<t.Ty, "nvvm.ex2.approx", "ex2.approx." # t.Suffix>;

foreach t = BFloats in
  let Least = Target<80, 70> in
  def __nvvm_abs_ # t.Suffix : Unary<t.Ty, "nvvm.fabs", "abs." # t.Suffix>;

} // let Group
