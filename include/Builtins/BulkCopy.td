//===- BulkCopy.td - The tensor memory accelerator ------------------------===//

def BulkCopyFamily : Family<"Bulk copies",
  "A name has the state space of the destination, then that of the source. `map` "
  "points to a `CUtensorMap`, and coordinates start with the innermost. A "
  "`_multicast` form takes a mask of blocks, and a `_cache_hint` form a policy. "
  "Where a tensor reduction shows `add`, there are also `min`, `max`, `inc`, `dec`, "
  "`and`, `or` and `xor`.">;

class CopyTo<list<StateSpace> spaces, int alignment = 16>
    : Address<"destination", Pointer<Void>, ReadWrite, spaces, alignment>;
class CopyFrom<StateSpace space, int alignment = 16>
    : Address<"source", Pointer<Void, const = 1>, Read, [space], alignment>;
defvar CopySize = Value<"bytes", UInt, MultipleOf<16>>;
defvar TensorMap = Value<"map", Pointer<Void, const = 1>>;

// __nvvm_NAME, with and without a cache hint, and a multicast if it can have one.
multiclass BulkCopy<string instruction, string intrinsic, list<Operand> operands,
                    list<string> arguments, bit multicasts = 0, list<string> last = [],
                    int ptx = 80> {
  foreach hint = CacheHints in
    foreach multicast = !if(multicasts, Multicasts, [Multicasts[0]]) in {
      defvar qualifiers = !if(multicasts, [multicast, hint], [hint]);
      let Least = Target<90, ptx> in
      def "__nvvm_" # NAME # multicast.Suffix # hint.Suffix : Builtin<Void,
        operands # multicast.Operands # hint.Operands,
        Intrinsic<"nvvm.cp.async.bulk." # intrinsic,
                  arguments # !foreach(q, qualifiers, q.Argument)
                            # !foreach(q, qualifiers, q.Flag) # last>,
        instruction>;
    }
}

multiclass TensorCopies<int dimensions, string mode> {
  defvar size = dimensions # "d";
  defvar shape = mode # "." # size;
  defvar coordinates = !foreach(i, !range(dimensions), Value<"c" # i, Int>);
  defvar offsets = !foreach(i, !range(!if(!eq(mode, "tile"), 0, !sub(dimensions, 2))),
                            Value<"offset" # i, UShort>);
  defvar written = [TensorMap] # coordinates;
  defvar read = written # offsets;
  defvar readNames = !foreach(op, read, op.Name);

  defm cp_async_bulk_tensor_ # size # _shared_cluster_global_ # mode : BulkCopy<
    "cp.async.bulk.tensor." # size # ".shared::cluster.global", "tensor.g2s." # shape,
    [CopyTo<InAnyBlock, 128>] # read # [BarrierAddress<InAnyBlock>],
    ["destination", "barrier"] # readNames, multicasts = 1, last = ["0"]>;
  defm cp_async_bulk_tensor_ # size # _shared_cta_global_ # mode : BulkCopy<
    "cp.async.bulk.tensor." # size # ".shared::cta.global", "tensor.g2s.cta." # shape,
    [CopyTo<InThisBlock, 128>] # read # [BarrierAddress<>],
    ["destination", "barrier"] # readNames, ptx = 86>;
  defm cp_async_bulk_prefetch_tensor_ # size # _ # mode : BulkCopy<
    "cp.async.bulk.prefetch.tensor." # size, "tensor.prefetch." # shape, read, readNames>;

  defvar operands = written # [CopyFrom<Shared, 128>];
  defvar arguments = ["source"] # !foreach(op, written, op.Name);
  defm cp_async_bulk_tensor_ # size # _global_shared_cta_ # mode : BulkCopy<
    "cp.async.bulk.tensor." # size # ".global.shared::cta", "tensor.s2g." # shape,
    operands, arguments>;
  foreach op = ["add", "min", "max", "inc", "dec", "and", "or", "xor"] in
    let InReference = !eq(op, "add") in
    defm cp_reduce_async_bulk_tensor_ # size # _ # op # _ # mode : BulkCopy<
      "cp.reduce.async.bulk.tensor." # size # ".global.shared::cta." # op,
      "tensor.reduce." # op # "." # shape, operands, arguments>;
}

defvar GlobalReductions = !foreach(r, RemoteReductions, r.Suffix)
  # ["add.f32", "add.f64", "add.noftz.f16", "add.noftz.bf16", "and.b64", "or.b64", "xor.b64"]
  # !foreach(t, ["s64", "u64", "f16", "bf16"], "min." # t)
  # !foreach(t, ["s64", "u64", "f16", "bf16"], "max." # t);

let Group = BulkCopyFamily, Least = Target<90, 80> in {
  defm cp_async_bulk_shared_cluster_global : BulkCopy<
    "cp.async.bulk.shared::cluster.global", "global.to.shared.cluster",
    [CopyTo<InAnyBlock>, CopyFrom<Global>, CopySize, BarrierAddress<InAnyBlock>],
    ["destination", "barrier", "source", "bytes"], multicasts = 1>;
  defm cp_async_bulk_global_shared_cta : BulkCopy<
    "cp.async.bulk.global.shared::cta", "shared.cta.to.global",
    [CopyTo<[Global]>, CopyFrom<Shared>, CopySize], ["destination", "source", "bytes"]>;
  defm cp_async_bulk_prefetch_L2 : BulkCopy<"cp.async.bulk.prefetch.L2", "prefetch.L2",
    [CopyFrom<Global>, CopySize], ["source", "bytes"]>;

  // LLVM's intrinsic cannot name the barrier of the receiving block.
  defvar toNeighbour = [CopyTo<InAnyBlock>, CopyFrom<Shared>, CopySize,
                        BarrierAddress<InAnyBlock>];
  defvar neighbourly = ".shared::cluster.shared::cta.mbarrier::complete_tx::bytes";
  def __nvvm_cp_async_bulk_shared_cluster_shared_cta : PTXBuiltin<Void, toNeighbour,
    "cp.async.bulk" # neighbourly # " <destination>, <source>, <bytes>, <barrier>;",
    ordersMemory = 1>;

  foreach r = RemoteReductions in
    def __nvvm_cp_reduce_async_bulk_shared_cluster_shared_cta_ # !subst(".", "_", r.Suffix)
        : PTXBuiltin<Void, toNeighbour, "cp.reduce.async.bulk" # neighbourly # "." # r.Suffix
            # " <destination>, <source>, <bytes>, <barrier>;", ordersMemory = 1>;
  foreach op = GlobalReductions in
    foreach hint = CacheHints in
      def __nvvm_cp_reduce_async_bulk_global_shared_cta_ # !subst(".", "_", op) # hint.Suffix
          : PTXBuiltin<Void, [CopyTo<[Global]>, CopyFrom<Shared>, CopySize] # hint.Operands,
        "cp.reduce.async.bulk.global.shared::cta.bulk_group" # hint.Spelling # "." # op
          # " <destination>, <source>, <bytes>" # hint.Trailing # ";",
        ordersMemory = 1>;

  defm cp_async_bulk_commit_group
      : Statement<"cp.async.bulk.commit_group", "cp.async.bulk.commit.group">;
  foreach read = ["", ".read"] in
    defm cp_async_bulk_wait_group # !subst(".", "_", read)
        : Statement<"cp.async.bulk.wait_group" # read, "cp.async.bulk.wait.group" # read,
                    [Immediate<"pending", NotNegative>]>;
}

let Group = BulkCopyFamily in {
  defm cp_async_bulk_shared_cta_global : BulkCopy<
    "cp.async.bulk.shared::cta.global", "global.to.shared.cta",
    [CopyTo<InThisBlock>, CopyFrom<Global>, CopySize, BarrierAddress<>],
    ["destination", "barrier", "source", "bytes"], ptx = 86>;

  foreach dimensions = 1...5 in
    defm "" : TensorCopies<dimensions, "tile">;
  foreach dimensions = 3...5 in
    defm "" : TensorCopies<dimensions, "im2col">;
}
