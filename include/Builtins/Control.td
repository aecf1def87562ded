//===- Control.td - Proxy fences, and control of warps and grids ----------===//

def ControlFamily : Family<"Fences and control",
  "`__nvvm_elect_sync` is true in one lane of `mask`. ptxas honours `setmaxnreg` "
  "only in a kernel with `__launch_bounds__` or `__maxnreg__`.">;

// __nvvm_NAME, without a result.
multiclass Statement<string instruction, string intrinsic = instruction,
                     list<Operand> operands = []> {
  def "__nvvm_" # NAME : Builtin<Void, operands, Intrinsic<"nvvm." # intrinsic>, instruction>;
}

let Group = ControlFamily in {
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
}
