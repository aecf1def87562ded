//===- TensorCopy.td - Tensor copies that came with Blackwell -------------===//

def TensorCopyFamily : Family<"Bulk copies on Blackwell",
  "Names and operands are as for the other bulk copies. `gather4` and `scatter4` move four rows "
  "of a two-dimensional tensor. With a `cta_group` of 2, the barrier may lie in the other block "
  "of the pair. `cp_mask` copies the bytes of each 16 whose bits are set in `mask`. `st_bulk` "
  "clears shared memory.">;

class TensorMode<int dimensions, string mode, list<string> offsets = [],
                 list<string> coordinates = !foreach(i, !range(dimensions), "c" # i)> {
  string Size = "tensor." # dimensions # "d";
  string Mode = mode;
  list<Operand> Operands = !listconcat([TensorMap]<Operand>, Values<Int, coordinates>.List,
                                       Values<UShort, offsets>.List);
  string Tensor = "[<map>, {" # Listed<Values<Int, coordinates>.List>.Text # "}]";
  string Offsets = !if(!empty(offsets), "", ", {" # Listed<Values<UShort, offsets>.List>.Text # "}");
}

multiclass TensorLoads<TensorMode m, bit inCluster, bit grouped> {
  defvar spaces = !if(inCluster, InAnyBlock, InThisBlock);
  defvar opcode = "cp.async.bulk." # m.Size # ".shared::" # !if(inCluster, "cluster", "cta")
                # ".global." # m.Mode;
  foreach multicast = !if(inCluster, Multicasts, [Multicasts[0]]) in
    foreach hint = CacheHints in
      def NameOf<opcode>.Text # multicast.Suffix # !if(grouped, "_cta_group", "") # hint.Suffix
          : PTXBuiltin<Void,
        !listconcat([CopyTo<spaces, 128>]<Operand>, m.Operands, [BarrierAddress<spaces>],
                    multicast.Operands, hint.Operands, !if(grouped, [CTAGroup], []<Operand>)),
        opcode # ".mbarrier::complete_tx::bytes" # multicast.Spelling
          # !if(grouped, ".cta_group::<cta_group>", "") # hint.Spelling # " <destination>, "
          # m.Tensor # ", <barrier>" # m.Offsets # multicast.Trailing # hint.Trailing # ";",
        ordersMemory = 1>;
}

// The modes of Hopper lack only these forms.
multiclass GroupedLoads<TensorMode m> {
  foreach inCluster = [0, 1] in
    defm "" : TensorLoads<m, inCluster, 1>;
}

// Without the plain copy into the block's own memory, which more targets may have.
multiclass NewMode<TensorMode m> {
  defm "" : GroupedLoads<m>;
  defm "" : TensorLoads<m, 1, 0>;
  foreach hint = CacheHints in
    def NameOf<"cp.async.bulk.prefetch." # m.Size # "." # m.Mode>.Text # hint.Suffix
        : PTXBuiltin<Void, m.Operands # hint.Operands,
      "cp.async.bulk.prefetch." # m.Size # ".L2.global." # m.Mode # hint.Spelling # " "
        # m.Tensor # m.Offsets # hint.Trailing # ";", ordersMemory = 1>;
}

defvar FourRows = ["column", "row0", "row1", "row2", "row3"];
defvar Gather = TensorMode<2, "tile::gather4", [], FourRows>;
class WideMode<int dimensions, string width = "">
    : TensorMode<dimensions, "im2col::w" # width, ["offset_halo", "offset_w"]>;

let Group = TensorCopyFamily, Least = Target<100, 86, TensorFamilies> in {
  foreach dimensions = 1...5 in
    defm "" : GroupedLoads<TensorMode<dimensions, "tile">>;
  foreach dimensions = 3...5 in {
    defm "" : GroupedLoads<TensorMode<dimensions, "im2col",
                                      !foreach(i, !range(!sub(dimensions, 2)), "offset" # i)>>;
    defm "" : NewMode<WideMode<dimensions>>;
    defm "" : NewMode<WideMode<dimensions, "::128">>;
    defm "" : TensorLoads<WideMode<dimensions, "::128">, 0, 0>;
  }
  defm "" : NewMode<Gather>;
  defvar scatter = TensorMode<2, "tile::scatter4", [], FourRows>;
  foreach hint = CacheHints in
    def __nvvm_cp_async_bulk_tensor_2d_global_shared_cta_tile_scatter4 # hint.Suffix
        : PTXBuiltin<Void, scatter.Operands # [CopyFrom<Shared, 128>] # hint.Operands,
      "cp.async.bulk.tensor.2d.global.shared::cta.tile::scatter4.bulk_group" # hint.Spelling
        # " " # scatter.Tensor # ", <source>" # hint.Trailing # ";", ordersMemory = 1>;
}

let Group = TensorCopyFamily, Least = Target<100, 86> in {
  foreach m = [Gather] # !foreach(dimensions, [3, 4, 5], !cast<TensorMode>(WideMode<dimensions>)) in
    defm "" : TensorLoads<m, 0, 0>;
  foreach hint = CacheHints in
    def __nvvm_cp_async_bulk_global_shared_cta_cp_mask # hint.Suffix : InOrder<Void,
      "cp.async.bulk.global.shared::cta.bulk_group" # hint.Spelling # ".cp_mask",
      [CopyTo<[Global]>, CopyFrom<Shared>, CopySize] # hint.Operands # [Value<"mask", UShort>],
      ordersMemory = 1>;
  def __nvvm_st_bulk : PTXBuiltin<Void,
    [Accessed<Write, 8, InThisBlock>, Value<"bytes", ULongLong, Range<0, 0x1000000, 8>>],
    "st.bulk.weak.shared::cta <address>, <bytes>, 0;", sideEffects = 1>;
}
