//===- WGMMA.td - Asynchronous warpgroup multiplies -----------------------===//

def WGMMAFamily : Family<"wgmma",
  "A name ends in the types of D, A and B, then `ss` if A is in shared memory "
  "or `rs` if it is in registers. `a` and `b` are matrix descriptors. With "
  "`accumulate`, D is added to. Use `d` only after a `wait_group` that covers it. "
  "The rows show N = 8; N is any multiple of 8 up to 256, and for integers above "
  "32 a multiple of 16. In an `sp` form, A is sparse as for `mma.sync`.">;

defvar Signs = [Choice<1, "as it is", "1">, Choice<-1, "negated", "-1">];
defvar Majors = [Choice<0, "K-major", "0">, Choice<1, "transposed", "1">];

// Four warps share the matrices, each with 16 of the 64 rows.
multiclass WGMMAForms<int n, MatrixType sum, MatrixType a, MatrixType b, int ptx, bit sparse> {
  defvar s = Shape<16, n, !shl(!div(256, a.Bits), sparse)>;
  defvar suffix = "m64n" # n # "k" # s.K # "." # sum.Name # "." # a.Name # "." # b.Name;
  defvar sp = !if(sparse, ".sp", "");
  defvar sparsity = !if(sparse,
    [Value<"metadata", UInt>, Immediate<"selector", Range<0, !gt(a.Bits, 8)>>], []<Operand>);
  defvar scales = !if(!eq(sum, S32), []<Operand>,
                      [Selector<"scale_a", Signs>, Selector<"scale_b", Signs>]);
  defvar saturates = !and(!eq(sum, S32), !ne(a, B1));
  foreach form = ["ss", "rs"] in {
    defvar inShared = !eq(form, "ss");
    defvar transposes = !if(!eq(a.Bits, 16),
      !if(inShared, [Selector<"transpose_a", Majors>], []<Selector>)
        # [Selector<"transpose_b", Majors>], []<Selector>);
    defvar operands = !listconcat(
      [MatrixFragment<"d", sum, WarpShare<s, "d", sum>.Registers, ReadWrite>,
       !if(inShared, Value<"a", ULongLong>, MatrixFragment<"a", a, 4, Read>),
       Value<"b", ULongLong>]<Operand>,
      sparsity, [Value<"accumulate", Bool>], scales, transposes);
    let Least = Target<90, ptx, ["sm_90a"]>, When = Starts, InReference = !eq(n, 8) in
    def NameOf<"wgmma" # sp # "." # suffix # "." # form>.Text : PTXBuiltin<Void,
      operands # !if(saturates, [Selector<"saturate", Saturating>], []<Operand>),
      "wgmma.mma_async" # sp # ".sync.aligned." # suffix
        # !cond(saturates : "<saturate>", !eq(a, B1) : ".and.popc", true : "") # " "
        # Listed<operands>.Text # ";",
      ordersMemory = 1>;
  }
}

multiclass WGMMA<int n, MatrixType sum, MatrixType a, MatrixType b, int ptx = 80> {
  defm "" : WGMMAForms<n, sum, a, b, ptx, 0>;
  if !ne(a, B1) then
    defm "" : WGMMAForms<n, sum, a, b, !if(!lt(ptx, 82), 82, ptx), 1>;
}

let Group = WGMMAFamily, Convergent = 1 in {
  foreach n = !range(8, 257, 8) in {
    defm "" : WGMMA<n, F32, BF16, BF16>;
    defm "" : WGMMA<n, F32, TF32, TF32>;
    foreach sum = [F16, F32] in {
      defm "" : WGMMA<n, sum, F16, F16>;
      foreach a = SmallFloats in
        foreach b = SmallFloats in
          defm "" : WGMMA<n, sum, a, b>;
    }
    if !or(!le(n, 32), !eq(!and(n, 15), 0)) then {
      defm "" : WGMMA<n, S32, B1, B1>;
      foreach a = Bytes in
        foreach b = Bytes in
          defm "" : WGMMA<n, S32, a, b, !if(!eq(a, b), 80, 84)>;
    }
  }

  let Least = Target<90, 80, ["sm_90a"]> in {
    defm wgmma_fence : Statement<"wgmma.fence.sync.aligned">;
    defm wgmma_commit_group : Statement<"wgmma.commit_group.sync.aligned">;
    let When = Waits in
    defm wgmma_wait_group : Statement<"wgmma.wait_group.sync.aligned",
                                      operands = [Immediate<"pending", NotNegative>]>;
  }
}
