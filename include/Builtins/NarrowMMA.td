//===- NarrowMMA.td - mma.sync on 8-, 6- and 4-bit floats -----------------===//

def NarrowMMAFamily : Family<"mma.sync with block scaling and f8f6f4",
  "Names and operands are as for `mma.sync`, after the instruction's kind. An element takes "
  "a byte, but half a byte in the `mxf4` kinds. With block scaling, `byte_a` and `thread_a` "
  "say which bytes of which threads' `scale_a` count, and likewise for B. The rows show A and "
  "B of one type; they can be any two.">;

// The scale vector of a block-scaled instruction.
class Scaling<int count, string type> {
  string Size = !if(count, ".block_scale.scale_vec::" # count # "X", "");
  string Element = !if(count, "." # type, "");
  string Suffix = !if(count, "_" # count # "X_" # type, "");
  defvar bytes = Range<0, !sub(4, count), count>;
  list<Operand> Operands = !if(count, [
    Value<"scale_a", UInt>, Immediate<"byte_a", bytes>, Immediate<"thread_a", Range<0, 1>>,
    Value<"scale_b", UInt>, Immediate<"byte_b", bytes>, Immediate<"thread_b", Range<0, 3>>],
    []<Operand>);
  string Trailing = !if(count,
    ", <scale_a>, {<byte_a>, <thread_a>}, <scale_b>, {<byte_b>, <thread_b>}", "");
}

multiclass NarrowMMA<string kind, int width, string a, string b, MatrixType sum, bit sparse,
                     Scaling scaling = Scaling<0, "">> {
  defvar element = MatrixType<a, width>;
  defvar s = Shape<16, 8, !shl(!div(256, width), sparse)>;
  defvar opcode = !if(sparse, "mma.sp::ordered_metadata", "mma");
  defvar types = !interleave([sum.Name, a, b, sum.Name], ".");
  defvar matrices = MMAOperands<s, element, element, sum, sparse>.List
    # !if(sparse, [Value<"metadata", UInt>, Immediate<"selector", Range<0, 0>>], []<Operand>);
  let InReference = !eq(a, b) in
  def NameOf<opcode # "." # kind # "." # s.Name # "." # types>.Text # scaling.Suffix
      : PTXBuiltin<Void, matrices # scaling.Operands,
    opcode # ".sync.aligned." # s.Name # ".row.col.kind::" # kind # scaling.Size # "." # types
      # scaling.Element # " " # Listed<matrices>.Text # scaling.Trailing # ";">;
}

defvar GeForce = Target<120, 87, ["sm_120f"]>;
defvar NarrowFloats = ["e4m3", "e5m2", "e3m2", "e2m3", "e2m1"];

let Group = NarrowMMAFamily, Convergent = 1 in
foreach sparse = [0, 1] in {
  let Least = GeForce in
  foreach a = NarrowFloats in
    foreach b = NarrowFloats in {
      // Earlier tensor cores have the 8-bit types.
      defvar bytes = !and(!ge(a, "e4"), !ge(b, "e4"));
      foreach sum = [F16, F32] in
        let Least = !cond(!and(bytes, !eq(sum, F32)) : Blackwell,
                          !and(bytes, !not(sparse)) : Target<100, 87, Blackwell.Only>,
                          true : GeForce) in
        defm "" : NarrowMMA<"f8f6f4", 8, a, b, sum, sparse>;
      defm "" : NarrowMMA<"mxf8f6f4", 8, a, b, F32, sparse, Scaling<1, "ue8m0">>;
    }

  let Least = Target<120, 87, !if(sparse, ["sm_120a", "sm_121a"], ["sm_120f"])> in {
    defm "" : NarrowMMA<"mxf4", 4, "e2m1", "e2m1", F32, sparse, Scaling<2, "ue8m0">>;
    foreach scaling = [Scaling<2, "ue8m0">, Scaling<4, "ue4m3">] in
      defm "" : NarrowMMA<"mxf4nvf4", 4, "e2m1", "e2m1", F32, sparse, scaling>;
  }
}
