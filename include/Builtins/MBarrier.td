//===- MBarrier.td - Barrier objects in shared memory ---------------------===//

def MBarrierFamily : Family<"mbarrier",
  "A barrier is 8 bytes of shared memory. `order` and `scope` take the "
  "`__NV_ATOMIC_*` and `__NV_THREAD_SCOPE_*` constants. The `_cluster` forms reach "
  "another block's barrier, through `__nvvm_mapa`. A `_timed` wait may suspend the thread for "
  "as long as it is told.">;

class BarrierOrder<int value, string name>
    : Selector<"order", [Choice<0, "relaxed", least = Target<90, 86>>, Choice<value, name>]>;
defvar BarrierScope = Selector<"scope", [Choice<1, "cta">,
                                         Choice<2, "cluster", least = Target<90, 80>>]>;

// PTX ISA, "Contents of the mbarrier object": counts have 20 bits.
defvar Arrivals = Value<"count", UInt, Range<1, 0xfffff>>;
defvar Transactions = Value<"bytes", UInt, Range<0, 0xfffff>>;

let Group = MBarrierFamily in {

// These keep the names that clang has for them.
let Least = Target<80, 70> in {
  def __nvvm_mbarrier_init : Builtin<Void, [BarrierAddress<>, Arrivals],
    Intrinsic<"nvvm.mbarrier.init.shared">, "mbarrier.init">;
  def __nvvm_mbarrier_inval : Builtin<Void, [BarrierAddress<>],
    Intrinsic<"nvvm.mbarrier.inval.shared">, "mbarrier.inval">;
  def __nvvm_mbarrier_arrive : Builtin<Long, [BarrierAddress<>],
    Intrinsic<"nvvm.mbarrier.arrive.shared">, "mbarrier.arrive">;
  def __nvvm_mbarrier_arrive_drop : Builtin<Long, [BarrierAddress<>],
    Intrinsic<"nvvm.mbarrier.arrive.drop.shared">, "mbarrier.arrive_drop">;
  def __nvvm_mbarrier_test_wait : Builtin<Bool, [BarrierAddress<>, Value<"state", Long>],
    Intrinsic<"nvvm.mbarrier.test.wait.shared">, "mbarrier.test_wait">;
}

// LLVM marks its relaxed waits as mere reads, so a loop that spins on one may be
// deleted. Inline PTX serves for all orderings alike.
let Least = Target<90, 80> in {
  foreach remote = [0, 1] in {
    defvar barrier = BarrierAddress<!if(remote, InAnyBlock, InThisBlock)>;
    defvar suffix = !if(remote, "_cluster", "");
    defvar where = ".<scope>.shared::" # !if(remote, "cluster", "cta") # ".b64 ";

    foreach arrive = ["arrive", "arrive_drop"] in
      foreach amount = [Arrivals, Transactions] in {
        defvar expects = !eq(amount, Transactions);
        def __nvvm_mbarrier_ # arrive # !if(expects, "_expect_tx", "_count") # suffix
            : PTXBuiltin<!if(remote, Void, Long),
          [barrier, amount, BarrierOrder<3, "release">, BarrierScope],
          "mbarrier." # arrive # !if(expects, ".expect_tx", "") # ".<order>" # where
            # !if(remote, "_", "<result>") # ", <barrier>, <" # amount.Name # ">;",
          ordersMemory = 1>;
      }

    let Least = Target<!if(remote, 90, 80), 80> in
    def __nvvm_mbarrier_arrive # !if(remote, suffix, "_scoped") : PTXBuiltin<!if(remote, Void, Long),
      [barrier, BarrierOrder<3, "release">, BarrierScope],
      "mbarrier.arrive.<order>" # where # !if(remote, "_", "<result>") # ", <barrier>;",
      ordersMemory = 1>;

    foreach operation = ["expect_tx", "complete_tx"] in
      def __nvvm_mbarrier_ # operation # suffix : PTXBuiltin<Void,
        [barrier, Transactions, BarrierScope],
        "mbarrier." # operation # ".relaxed" # where # "<barrier>, <bytes>;",
        ordersMemory = 1>;
  }

  foreach wait = ["test_wait", "try_wait"] in
    foreach phase = [Value<"state", Long>, Value<"parity", UInt, Range<0, 1>>] in {
      defvar operation = wait # !if(!eq(phase.Name, "parity"), ".parity", "");
      // The plain name of this one is clang's, above.
      defvar suffix = !if(!eq(operation, "test_wait"), "_scoped", "");
      let Least = Target<!if(!eq(wait, "test_wait"), 80, 90), 80> in
      def __nvvm_mbarrier_ # !subst(".", "_", operation) # suffix : PTXBuiltin<Bool,
        [BarrierAddress<>, phase, BarrierOrder<2, "acquire">, BarrierScope],
        "mbarrier." # operation # ".<order>.<scope>.shared::cta.b64 <result>, <barrier>, <"
          # phase.Name # ">;", ordersMemory = 1>;
      if !eq(wait, "try_wait") then
        def __nvvm_mbarrier_ # !subst(".", "_", operation) # _timed : InOrder<Bool,
          "mbarrier." # operation # ".<order>.<scope>.shared::cta.b64",
          [BarrierAddress<>, phase, Value<"nanoseconds", UInt>, BarrierOrder<2, "acquire">,
           BarrierScope], ordersMemory = 1>;
    }
}

} // let Group

def RemoteWriteFamily : Family<"st.async and red.async",
  "Writes to shared memory of the cluster, and counts the bytes on a barrier in "
  "the same block.">;

class RemoteWrite<string opcode, string type, Operand value, int bytes> : PTXBuiltin<Void,
  [Address<"address", Pointer<Void>, ReadWrite, InAnyBlock, bytes>, value,
   BarrierAddress<InAnyBlock>],
  opcode # ".shared::cluster.mbarrier::complete_tx::bytes." # type
    # " <address>, <value>, <barrier>;", ordersMemory = 1>;

let Group = RemoteWriteFamily, Least = Target<90, 81> in {
  foreach t = [UInt, ULongLong] in {
    defvar bytes = !div(t.Bits, 8);
    def __nvvm_st_async_b # t.Bits
        : RemoteWrite<"st.async.weak", "b" # t.Bits, Value<"value", t>, bytes>;
    foreach lanes = !if(!eq(t, UInt), [2, 4], [2]) in
      def __nvvm_st_async_v # lanes # _b # t.Bits
          : RemoteWrite<"st.async.weak", "v" # lanes # ".b" # t.Bits,
                        Fragment<"value", t, lanes, Read>, !mul(bytes, lanes)>;
  }
  foreach r = RemoteReductions in
    def __nvvm_red_async_ # !subst(".", "_", r.Suffix)
        : RemoteWrite<"red.async.relaxed.cluster", r.Suffix, Value<"value", r.Ty>,
                      !div(r.Ty.Bits, 8)>;
}
