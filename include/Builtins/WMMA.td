//===- WMMA.td - Warp matrix loads, stores and multiplies -----------------===//

def WMMAFamily : Family<"WMMA",
  "A fragment is an array of registers; `d` may alias `c`. A stride counts "
  "elements. In `mma_XY`, X is the type of D and Y the type of C.">;

class Shape<int m, int n, int k> {
  int M = m;
  int N = n;
  int K = k;
  string Name = "m" # m # "n" # n # "k" # k;
}

class MatrixType<string name, int width, Type register = Int> {
  string Name = name;
  int Bits = width;
  Type Register = register;
}

def F16  : MatrixType<"f16", 16>;
def BF16 : MatrixType<"bf16", 16>;
def TF32 : MatrixType<"tf32", 32>;
def F32  : MatrixType<"f32", 32, Float>;
def F64  : MatrixType<"f64", 64, Double>;
def S32  : MatrixType<"s32", 32>;
def S8   : MatrixType<"s8", 8>;
def U8   : MatrixType<"u8", 8>;
def S4   : MatrixType<"s4", 4>;
def U4   : MatrixType<"u4", 4>;
def B1   : MatrixType<"b1", 1>;

// One thread's share of matrix "a", "b", "c" or "d", spread over 32 lanes.
class WarpShare<Shape s, string matrix, MatrixType t> {
  int Elements = !cond(!eq(matrix, "a") : !mul(s.M, s.K),
                       !eq(matrix, "b") : !mul(s.K, s.N),
                       true : !mul(s.M, s.N));
  int Registers = !div(!mul(Elements, t.Bits), !mul(32, t.Register.Bits));
}

// PTX ISA, "Matrix Fragments for WMMA": f16 inputs are stored with duplicates,
// and fill 8 registers in every shape.
class WMMAFragment<string name, Shape s, string matrix, MatrixType t, Effect e>
    : Fragment<name, t.Register,
               !if(!and(!eq(t, F16), !or(!eq(matrix, "a"), !eq(matrix, "b"))),
                   8, WarpShare<s, matrix, t>.Registers), e>;

// PTX ISA, "Matrix Storage for WMMA": each row starts on a boundary of the
// fragment's size. CUDA promises that 16 bytes are always enough.
class WMMAStride<Operand fragment, MatrixType t> : Value<"stride", UInt,
  MultipleOf<!div(!if(!lt(!mul(fragment.Registers, t.Register.Bits), 128),
                      !mul(fragment.Registers, t.Register.Bits), 128), t.Bits)>>;

defvar RowMajor = Choice<0, "row">;
defvar ColumnMajor = Choice<1, "col">;
defvar RowColumn = Choice<1, "row.col">;
defvar AllLayouts = [Choice<0, "row.row">, RowColumn, Choice<2, "col.row">,
                     Choice<3, "col.col">];

defvar Wrap = Choice<0, "off", "">;
defvar Saturating = [Wrap, Choice<1, "on", ".satfinite">];
defvar OnceSaturating = [Wrap, Choice<1, "on", ".satfinite", removedInPTX = 65>];

let Group = WMMAFamily, Convergent = 1 in {

// Types narrower than a byte have a row-major A and a column-major B only.
class WMMALoad<Shape s, string matrix, MatrixType t,
               Operand fragment = WMMAFragment<"fragment", s, matrix, t, Write>>
    : Builtin<Void,
  [fragment,
   Address<"source", Pointer<t.Register, const = 1>, Read, [Global, Shared]>,
   WMMAStride<fragment, t>,
   Selector<"layout", !cond(!ge(t.Bits, 8) : [RowMajor, ColumnMajor],
                            !eq(matrix, "a") : [RowMajor], true : [ColumnMajor])>],
  Intrinsic<"nvvm.wmma." # s.Name # ".load." # matrix # ".<layout>.stride." # t.Name,
            overloads = ["source"]>,
  "wmma.load." # matrix # ".sync.aligned.<layout>." # s.Name # "." # t.Name>;

class WMMAStore<Shape s, MatrixType t,
                Operand fragment = WMMAFragment<"fragment", s, "d", t, Read>>
    : Builtin<Void,
  [Address<"destination", Pointer<t.Register>, Write, [Global, Shared]>, fragment,
   WMMAStride<fragment, t>, Selector<"layout", [RowMajor, ColumnMajor]>],
  Intrinsic<"nvvm.wmma." # s.Name # ".store.d.<layout>.stride." # t.Name,
            overloads = ["destination"]>,
  "wmma.store.d.sync.aligned.<layout>." # s.Name # "." # t.Name>;

// With no `saturation` choices, the builtin has no such operand.
class WMMAMultiply<Shape s, MatrixType input, MatrixType d, MatrixType c,
                   list<Choice> saturation, string bitOperation = ""> : Builtin<Void,
  [WMMAFragment<"d", s, "d", d, Write>, WMMAFragment<"a", s, "a", input, Read>,
   WMMAFragment<"b", s, "b", input, Read>, WMMAFragment<"c", s, "c", c, Read>,
   Selector<"layout", !if(!ge(input.Bits, 8), AllLayouts, [RowColumn])>]
    # !if(!empty(saturation), []<Operand>, [Selector<"saturate", saturation>]),
  Intrinsic<"nvvm.wmma." # s.Name # ".mma" # bitOperation # ".<layout>."
            # !if(!eq(input, F16), d.Name # "." # c.Name, input.Name)
            # !if(!empty(saturation), "", "<saturate>")>,
  "wmma.mma" # bitOperation # ".sync.aligned.<layout>." # s.Name # "." # d.Name
    # !if(!eq(input, F16), "", "." # input.Name # "." # input.Name) # "." # c.Name
    # !if(!empty(saturation), "", "<saturate>")>;

} // let Group

multiclass WMMAInputs<Shape s, MatrixType t, string suffix = ""> {
  def NAME # _ld_a # suffix : WMMALoad<s, "a", t>;
  def NAME # _ld_b # suffix : WMMALoad<s, "b", t>;
}

multiclass IntegerAccumulator<Shape s> {
  def _ld_c : WMMALoad<s, "c", S32>;
  def _st_c_i32 : WMMAStore<s, S32>;
}

multiclass IntegerWMMA<Shape s, list<MatrixType> types> : IntegerAccumulator<s> {
  foreach t = types in {
    defm NAME : WMMAInputs<s, t, "_" # t.Name>;
    def _mma_ # t.Name : WMMAMultiply<s, t, S32, S32, Saturating>;
  }
}

multiclass HalfWMMA<Shape s> : WMMAInputs<s, F16> {
  foreach d = [F16, F32] in {
    def _ld_c_ # d.Name : WMMALoad<s, "c", d>;
    def _st_c_ # d.Name : WMMAStore<s, d>;
    foreach c = [F16, F32] in
      def _mma_ # d.Name # c.Name : WMMAMultiply<s, F16, d, c, OnceSaturating>;
  }
}

multiclass FloatWMMA<Shape s, MatrixType input, MatrixType sum>
    : WMMAInputs<s, input> {
  def _mma_ # sum.Name : WMMAMultiply<s, input, sum, sum, [Wrap]>;
}

foreach s = [Shape<16, 16, 16>, Shape<32, 8, 16>, Shape<8, 32, 16>] in {
  let Least = Target<70, !if(!eq(s.M, 16), 60, 61)> in
  defm __hmma_ # s.Name : HalfWMMA<s>;
  let Least = Target<72, 63> in
  defm __imma_ # s.Name : IntegerWMMA<s, [S8, U8]>;
  let Least = Target<80, 70> in
  defm __mma_bf16_ # s.Name : FloatWMMA<s, BF16, F32>;
}

defvar BitShape = Shape<8, 8, 128>;
let Least = Target<75, 63> in {
  defm __imma_m8n8k32 : IntegerWMMA<Shape<8, 8, 32>, [S4, U4]>;
  defm __bmma_m8n8k128 : WMMAInputs<BitShape, B1, "_b1">,
                         IntegerAccumulator<BitShape>;
  def __bmma_m8n8k128_mma_xor_popc_b1
      : WMMAMultiply<BitShape, B1, S32, S32, [], ".xor.popc">;
}
let Least = Target<80, 71> in
def __bmma_m8n8k128_mma_and_popc_b1
    : WMMAMultiply<BitShape, B1, S32, S32, [], ".and.popc">;

let Least = Target<80, 70> in {
  defm __dmma_m8n8k4 : FloatWMMA<Shape<8, 8, 4>, F64, F64>;
  def __dmma_m8n8k4_ld_c : WMMALoad<Shape<8, 8, 4>, "c", F64>;
  def __dmma_m8n8k4_st_c_f64 : WMMAStore<Shape<8, 8, 4>, F64>;

  defm __mma_tf32_m16n16k8 : FloatWMMA<Shape<16, 16, 8>, TF32, F32>;
  def __mma_tf32_m16n16k8_ld_c : WMMALoad<Shape<16, 16, 8>, "c", F32>;
  def __mma_m16n16k8_st_c_f32 : WMMAStore<Shape<16, 16, 8>, F32>;
}
