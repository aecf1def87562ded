//===- MMA.td - mma.sync, dense and sparse --------------------------------===//

def MMAFamily : Family<"mma.sync",
  "A name ends in the types of D, A, B and C. A is row-major and B column-major, "
  "but for f16 `m8n8k4`. A sparse A holds half of its elements; `selector` picks "
  "the threads whose `metadata` says which. `d` may alias `c`.">;

def E4M3 : MatrixType<"e4m3", 8>;
def E5M2 : MatrixType<"e5m2", 8>;

defvar Bytes = [S8, U8];
defvar Nibbles = [S4, U4];
defvar SmallFloats = [E4M3, E5M2];

// Packed elements are unsigned, as CUDA programs write them.
class MatrixFragment<string name, MatrixType t, int registers, Effect access>
    : Fragment<name, !if(!and(!eq(t.Register, Int), !ne(t, S32)), UInt, t.Register),
               registers, access>;

class MMAOperands<Shape s, MatrixType a, MatrixType b, MatrixType sum, bit sparse> {
  list<Operand> List = [
    MatrixFragment<"d", sum, WarpShare<s, "d", sum>.Registers, Write>,
    MatrixFragment<"a", a, !srl(WarpShare<s, "a", a>.Registers, sparse), Read>,
    MatrixFragment<"b", b, WarpShare<s, "b", b>.Registers, Read>,
    MatrixFragment<"c", sum, WarpShare<s, "c", sum>.Registers, Read>];
}

// `form` is "", ".sp" or ".sp::ordered_metadata", or a b1 operation.
multiclass MMA<Shape s, MatrixType a, MatrixType b, MatrixType sum, Target least,
               string form = "", list<Operand> more = []> {
  defvar saturates = !and(!eq(sum, S32), !ne(a, B1));
  defvar saturate = !if(saturates, "<saturate>", "");
  defvar types = !interleave([sum.Name, a.Name, b.Name, sum.Name], ".");
  // LLVM's names have only the types that tell the variants apart.
  defvar suffix = !cond(!eq(a, F16) : sum.Name # "." # sum.Name,
                        !or(!eq(a, E4M3), !eq(a, E5M2)) : types,
                        !eq(a, b) : a.Name, true : a.Name # "." # b.Name);
  defvar words = !subst("::", ".", !subst("_", ".", form));
  defvar opcode = "mma" # !if(!eq(a, B1), "", form) # ".sync.aligned." # s.Name # ".row.col"
                # saturate # "." # types # !if(!eq(a, B1), form, "");
  let Group = MMAFamily, Least = least, Convergent = 1 in
  def "__nvvm_mma" # !subst(".", "_", words # "." # s.Name # "." # types) : Builtin<Void,
    MMAOperands<s, a, b, sum, !not(!empty(more))>.List # more
      # !if(saturates, [Selector<"saturate", Saturating>], []<Operand>),
    // LLVM refuses b1 on sm_75, which has it.
    !if(!eq(a, B1), !cast<Lowering>(InlinePTX<opcode # " <d>, <a>, <b>, <c>;">),
        Intrinsic<"nvvm.mma" # words # "." # s.Name # ".row.col" # saturate # "." # suffix>),
    opcode>;
}

// Each group of four threads has `selectors` ways to supply the metadata.
multiclass SparseMMA<int k, MatrixType a, MatrixType b, MatrixType sum, int selectors,
                     int sm = 80, int ptx = 71> {
  defvar more = [Value<"metadata", UInt>,
                 Immediate<"selector", Range<0, !sub(selectors, 1)>>];
  defm "" : MMA<Shape<16, 8, k>, a, b, sum, Target<sm, ptx>, ".sp", more>;
  defm "" : MMA<Shape<16, 8, k>, a, b, sum, Target<sm, 85>, ".sp::ordered_metadata", more>;
}

foreach sum = [F16, F32] in {
  defm "" : MMA<Shape<16, 8, 8>, F16, F16, sum, Target<75, 65>>;
  defm "" : MMA<Shape<16, 8, 16>, F16, F16, sum, Target<80, 70>>;
  defm "" : SparseMMA<16, F16, F16, sum, 4>;
  defm "" : SparseMMA<32, F16, F16, sum, 2>;
}

foreach t = [BF16, TF32] in {
  defvar k = !div(128, t.Bits);
  foreach times = [1, 2] in {
    defm "" : MMA<Shape<16, 8, !mul(k, times)>, t, t, F32, Target<80, 70>>;
    defm "" : SparseMMA<!mul(k, times, 2), t, t, F32, !div(4, times)>;
  }
}

defm "" : MMA<Shape<8, 8, 4>, F64, F64, F64, Target<80, 70>>;
foreach k = [4, 8, 16] in
  defm "" : MMA<Shape<16, 8, k>, F64, F64, F64, Target<90, 78>>;

foreach types = [Bytes, Nibbles] in
  foreach a = types in
    foreach b = types in {
      defvar k = !div(128, a.Bits);
      defm "" : MMA<Shape<8, 8, k>, a, b, S32, Target<75, 65>>;
      foreach times = [1, 2] in {
        defm "" : MMA<Shape<16, 8, !mul(k, times)>, a, b, S32, Target<80, 70>>;
        defm "" : SparseMMA<!mul(k, times, 2), a, b, S32, !div(2, times)>;
      }
    }

defm "" : MMA<BitShape, B1, B1, S32, Target<75, 70>, ".xor.popc">;
defm "" : MMA<BitShape, B1, B1, S32, Target<80, 71>, ".and.popc">;
foreach k = [128, 256] in {
  defm "" : MMA<Shape<16, 8, k>, B1, B1, S32, Target<80, 70>, ".xor.popc">;
  defm "" : MMA<Shape<16, 8, k>, B1, B1, S32, Target<80, 71>, ".and.popc">;
}

foreach a = SmallFloats in
  foreach b = SmallFloats in {
    foreach sum = [F16, F32] in {
      defm "" : MMA<Shape<16, 8, 16>, a, b, sum, Target<89, 87>>;
      defm "" : MMA<Shape<16, 8, 32>, a, b, sum, Target<89, !if(!eq(sum, F32), 84, 87)>>;
    }
    defm "" : SparseMMA<64, a, b, F32, 1, 89, 84>;
  }

// Here each group of eight threads multiplies its own matrices.
foreach sums = [[F16, F16], [F32, F16], [F32, F32]] in {
  defvar types = sums[0].Name # ".f16.f16." # sums[1].Name;
  let Group = MMAFamily, Least = Target<70, 64>, Convergent = 1 in
  def __nvvm_mma_m8n8k4_ # !subst(".", "_", types) : Builtin<Void,
    [MatrixFragment<"d", sums[0], !div(sums[0].Bits, 4), Write>,
     MatrixFragment<"a", F16, 2, Read>, MatrixFragment<"b", F16, 2, Read>,
     MatrixFragment<"c", sums[1], !div(sums[1].Bits, 4), Read>,
     Selector<"layout", AllLayouts>],
    Intrinsic<"nvvm.mma.m8n8k4.<layout>." # sums[0].Name # "." # sums[1].Name>,
    "mma.sync.aligned.m8n8k4.<layout>." # types>;
}
