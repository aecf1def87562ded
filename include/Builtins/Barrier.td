//===- Barrier.td - Barriers within a block -------------------------------===//

def BarrierFamily : Family<"Barriers",
  "Without a `barrier` operand, these use barrier 0. The reductions combine "
  "`predicate != 0` over the block. An `arrive` does not wait. In a `bar` form, all threads "
  "of a warp make the same call.">;

defvar BarrierNumbers = Range<0, 15>;
// PTX ISA, "barrier": whole warps take part.
defvar Counted = [Value<"barrier", UInt, BarrierNumbers>,
                  Value<"thread_count", UInt, Range<32, 1024, 32>>];

let Group = BarrierFamily, Convergent = 1 in {
  def __syncthreads : Builtin<Void, [],
    Intrinsic<"nvvm.barrier.cta.sync.aligned.all", ["0"]>, "bar.sync">;
  def __nvvm_bar_sync : Builtin<Void, [Value<"barrier", Int, BarrierNumbers>],
    Intrinsic<"nvvm.barrier.cta.sync.aligned.all">, "bar.sync">;

  let Least = Target<0, 60> in {
    def __nvvm_barrier_sync : Builtin<Void,
      [Value<"barrier", UInt, BarrierNumbers>],
      Intrinsic<"nvvm.barrier.cta.sync.all">, "barrier.sync">;
    def __nvvm_barrier_sync_cnt : Builtin<Void, Counted,
      Intrinsic<"nvvm.barrier.cta.sync.count">, "barrier.sync">;
    def __nvvm_barrier_arrive : Builtin<Void, Counted,
      Intrinsic<"nvvm.barrier.cta.arrive.count">, "barrier.arrive">;
  }

  def __nvvm_bar_sync_cnt : Builtin<Void, Counted,
    Intrinsic<"nvvm.barrier.cta.sync.aligned.count">, "bar.sync">;
  def __nvvm_bar_arrive : Builtin<Void, Counted,
    Intrinsic<"nvvm.barrier.cta.arrive.aligned.count">, "bar.arrive">;

  foreach op = ["and", "or", "popc"] in
    def __nvvm_bar_red_ # op : Builtin<!if(!eq(op, "popc"), Int, Bool),
      Counted # [Value<"predicate", Bool>],
      Intrinsic<"nvvm.barrier.cta.red." # op # ".aligned.count">, "bar.red." # op>;

  foreach op = ["and", "or", "popc"] in
    def __nvvm_bar0_ # op : Builtin<Int, [Value<"predicate", Int>],
      Intrinsic<"nvvm.barrier.cta.red." # op # ".aligned.all", ["0", "predicate"]>,
      "bar.red." # op>;
}
