//===- MatrixMoves.td - ldmatrix, stmatrix and movmatrix ------------------===//

def MatrixMoveFamily : Family<"Matrix moves",
  "Each lane passes the address of one 16-byte row. `xN` moves N matrices.">;

// `format` follows the count, as in "trans.b16".
multiclass LoadMatrix<string shape, int count, string format, int registers = count> {
  defvar suffix = shape # ".x" # count # "." # format;
  def "__nvvm_ldmatrix_" # !subst(".", "_", suffix) : Builtin<Void,
    [Fragment<"fragment", UInt, registers, Write>,
     Address<"row", Pointer<Void, const = 1>, Read, [Shared], 16>],
    Intrinsic<"nvvm.ldmatrix.sync.aligned." # suffix, overloads = ["row"]>,
    "ldmatrix.sync.aligned." # suffix>;
}

multiclass StoreMatrix<string shape, int count, string format> {
  defvar suffix = shape # ".x" # count # "." # format;
  def "__nvvm_stmatrix_" # !subst(".", "_", suffix) : Builtin<Void,
    [Address<"row", Pointer<Void>, Write, [Shared], 16>,
     Fragment<"fragment", UInt, count, Read>],
    Intrinsic<"nvvm.stmatrix.sync.aligned." # suffix, overloads = ["row"]>,
    "stmatrix.sync.aligned." # suffix>;
}

defvar PaddedFormats = ["b8x16.b4x16_p64", "b8x16.b6x16_p32"];

let Group = MatrixMoveFamily, Convergent = 1 in {
  foreach count = [1, 2, 4] in {
    foreach format = ["b16", "trans.b16"] in {
      let Least = Target<75, 65> in
      defm "" : LoadMatrix<"m8n8", count, format>;
      let Least = Target<90, 78> in
      defm "" : StoreMatrix<"m8n8", count, format>;
    }
    let Least = Blackwell in {
      defm "" : StoreMatrix<"m16n8", count, "trans.b8">;
      foreach format = PaddedFormats in
        defm "" : LoadMatrix<"m8n16", count, format>;
    }
  }

  let Least = Blackwell in
  foreach count = [1, 2] in
    foreach format = ["b8"] # PaddedFormats in
      defm "" : LoadMatrix<"m16n16", count, "trans." # format, !mul(count, 2)>;

  let Least = Target<75, 78> in
  def __nvvm_movmatrix_m8n8_trans_b16 : PTXBuiltin<UInt, [Value<"fragment", UInt>],
    "movmatrix.sync.aligned.m8n8.trans.b16 <result>, <fragment>;">;
}
