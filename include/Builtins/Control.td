//===- Control.td - Fences, and control of warps and grids ----------------===//

def ControlFamily : Family<"Fences and control",
  "`__nvvm_elect_sync` is true in one lane of `mask`. ptxas honours `setmaxnreg` "
  "only in a kernel with `__launch_bounds__` or `__maxnreg__`.">;

// __nvvm_NAME, without a result.
multiclass Statement<string instruction, string intrinsic = instruction,
                     list<Operand> operands = []> {
  def "__nvvm_" # NAME : Builtin<Void, operands, Intrinsic<"nvvm." # intrinsic>, instruction>;
}

multiclass SpecialRegister<Type type, string register, bit changes = 0, string suffix = ""> {
  def "__nvvm_read_ptx_sreg_" # register # suffix : Builtin<type, [],
    InlinePTX<"mov.u" # type.Bits # " <result>, %" # register # ";", changes>, "%" # register>;
}

let Group = ControlFamily in {
  let Least = Target<70, 60> in
  def __nvvm_fence : PTXBuiltin<Void,
    [Selector<"order", [Choice<2, "acquire", least = Target<90, 86>>,
                        Choice<3, "release", least = Target<90, 86>>,
                        Choice<4, "acq_rel">, Choice<5, "sc">]>, MemoryScope],
    "fence.<order>.<scope>;", ordersMemory = 1>;

  let Least = Target<90, 86> in
  foreach proxy = ["", ".proxy.async::generic"] in
    foreach form = [".acquire.sync_restrict::shared::cluster", ".release.sync_restrict::shared::cta"] in
      def NameOf<"fence" # proxy # form>.Text
          : PTXBuiltin<Void, [], "fence" # proxy # form # ".cluster;", ordersMemory = 1>;

  let Least = Target<70, 75> in
  defm fence_proxy_alias : Statement<"fence.proxy.alias">;

  let Least = Target<90, 80> in {
    defm fence_proxy_async : Statement<"fence.proxy.async">;
    defm fence_proxy_async_global : Statement<"fence.proxy.async.global">;
    foreach space = ["cta", "cluster"] in
      defm fence_proxy_async_shared_ # space
          : Statement<"fence.proxy.async.shared::" # space,
                      "fence.proxy.async.shared_" # space>;
    defm fence_mbarrier_init_release_cluster
        : Statement<"fence.mbarrier_init.release.cluster">;

    let Convergent = 1 in
    def __nvvm_elect_sync : Builtin<Bool, [Value<"mask", UInt>],
      Intrinsic<"nvvm.elect.sync", unusedResults = 1>, "elect.sync">;
  }

  let Least = Target<90, 83> in
  foreach scope = ["cta", "cluster", "gpu", "sys"] in {
    defm fence_proxy_tensormap_generic_release_ # scope
        : Statement<"fence.proxy.tensormap::generic.release." # scope,
                    "fence.proxy.tensormap_generic.release." # scope>;
    def __nvvm_fence_proxy_tensormap_generic_acquire_ # scope : Builtin<Void,
      [Value<"map", Pointer<Void, const = 1>>],
      Intrinsic<"nvvm.fence.proxy.tensormap_generic.acquire." # scope, ["map", "128"]>,
      "fence.proxy.tensormap::generic.acquire." # scope>;
  }

  // LLVM's intrinsics for these let loads and stores move across them.
  let Least = Target<90, 78> in
  foreach action = ["launch_dependents", "wait"] in
    def __nvvm_griddepcontrol_ # action
        : PTXBuiltin<Void, [], "griddepcontrol." # action # ";", ordersMemory = 1>;

  let Least = Target<90, 80, ["sm_90a"] # Blackwell.Only>, Convergent = 1 in
  foreach direction = ["inc", "dec"] in
    defm setmaxnreg_ # direction
        : Statement<"setmaxnreg." # direction # ".sync.aligned.u32",
                    operands = [Immediate<"registers", Range<24, 256, 8>>]>;

  let Least = Target<30, 31> in
  def __nvvm_read_ptx_sreg_globaltimer_lo : Builtin<UInt, [],
    Intrinsic<"nvvm.read.ptx.sreg.globaltimer.lo">, "%globaltimer_lo">;

  let Least = Target<30, 50> in {
    foreach timer = ["clock_hi", "globaltimer_hi"] in
      defm "" : SpecialRegister<UInt, timer, changes = 1>;
    foreach memory = ["total", "dynamic"] in
      defm "" : SpecialRegister<UInt, memory # "_smem_size">;
    // Clang's builtin of the plain name has only the low half.
    defm "" : SpecialRegister<ULongLong, "gridid", suffix = "64">;
  }
  let Least = Target<90, 81> in
  defm "" : SpecialRegister<UInt, "aggr_smem_size">;
  let Least = Target<50, 80> in
  defm "" : SpecialRegister<ULongLong, "current_graph_exec">;
}

def LaunchControlFamily : Family<"Cluster launch control",
  "`try_cancel` asks to take over a cluster that has not started. It writes a 16-byte response "
  "to shared memory, and counts those bytes on the barrier; the `_multicast` form does so in "
  "every block of the cluster. The queries decode that response.">;

let Group = LaunchControlFamily, Least = Target<100, 86> in {
  foreach all = [0, 1] in
    let Least = !if(all, Blackwell, Target<100, 86>) in
    def __nvvm_clusterlaunchcontrol_try_cancel # !if(all, "_multicast", "") : InOrder<Void,
      "clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes"
        # !if(all, ".multicast::cluster::all", "") # ".b128",
      [Accessed<Write, 16, InThisBlock, "response">, BarrierAddress<>], ordersMemory = 1>;

  defvar query = "clusterlaunchcontrol.query_cancel.";
  defvar response = Value<"response", Int128>;
  def NameOf<query # "is_canceled">.Text : InOrder<Bool, query # "is_canceled.pred.b128", [response]>;
  foreach axis = ["x", "y", "z"] in
    def NameOf<query # "get_first_ctaid." # axis>.Text
        : InOrder<UInt, query # "get_first_ctaid::" # axis # ".b32.b128", [response]>;
  def NameOf<query # "get_first_ctaid">.Text : InOrder<Void, query # "get_first_ctaid.v4.b32.b128",
    [Fragment<"block", UInt, 4, Write>, response]>;
}
