//===- Barrier.td - Barriers within a block -------------------------------===//

def BarrierFamily : Family<"Barriers",
  "Without a `barrier` operand, these use barrier 0. The reductions combine "
  "`predicate != 0` over the block.">;

defvar BarrierNumbers = Range<0, 15>;

let Group = BarrierFamily, Convergent = 1 in {
  def __syncthreads : Builtin<Void, [],
    Intrinsic<"nvvm.barrier.cta.sync.aligned.all", ["0"]>, "bar.sync">;
  def __nvvm_bar_sync : Builtin<Void, [Value<"barrier", Int, BarrierNumbers>],
    Intrinsic<"nvvm.barrier.cta.sync.aligned.all">, "bar.sync">;

  let Least = Target<0, 60> in {
    def __nvvm_barrier_sync : Builtin<Void,
      [Value<"barrier", UInt, BarrierNumbers>],
      Intrinsic<"nvvm.barrier.cta.sync.all">, "barrier.sync">;
    // PTX ISA, "barrier": whole warps take part.
    def __nvvm_barrier_sync_cnt : Builtin<Void,
      [Value<"barrier", UInt, BarrierNumbers>,
       Value<"thread_count", UInt, Range<32, 1024, 32>>],
      Intrinsic<"nvvm.barrier.cta.sync.count">, "barrier.sync">;
  }

  foreach op = ["and", "or", "popc"] in
    def __nvvm_bar0_ # op : Builtin<Int, [Value<"predicate", Int>],
      Intrinsic<"nvvm.barrier.cta.red." # op # ".aligned.all", ["0", "predicate"]>,
      "bar.red." # op>;
}
