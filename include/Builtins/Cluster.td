//===- Cluster.td - Thread block clusters ---------------------------------===//

def ClusterFamily : Family<"Clusters", "The `_w` registers always read 0.">;

// __nvvm_NAME, as the intrinsic of the same name.
multiclass ClusterBuiltin<Type result, list<Operand> operands, string instruction> {
  def "__nvvm_" # NAME : Builtin<result, operands,
    Intrinsic<"nvvm." # !subst("_", ".", NAME)>, instruction>;
}

defvar SharedPointer = Pointer<Void, space = Shared>;

let Group = ClusterFamily, Least = Target<90, 78> in {
  foreach register = ["clusterid", "nclusterid", "cluster_ctaid", "cluster_nctaid"] in
    foreach axis = ["x", "y", "z", "w"] in
      defm read_ptx_sreg_ # register # "_" # axis
          : ClusterBuiltin<Int, [], "%" # register # "." # axis>;

  foreach register = ["cluster_ctarank", "cluster_nctarank"] in
    defm read_ptx_sreg_ # register : ClusterBuiltin<Int, [], "%" # register>;

  def __nvvm_is_explicit_cluster : Builtin<Bool, [],
    Intrinsic<"nvvm.is_explicit_cluster">, "%is_explicit_cluster">;

  defm isspacep_shared_cluster : ClusterBuiltin<Bool,
    [Value<"pointer", Pointer<Void, const = 1>>], "isspacep.shared::cluster">;

  defm mapa : ClusterBuiltin<Pointer<Void>,
    [Address<"address", Pointer<Void>, NoAccess, [Shared, SharedCluster]>,
     Value<"rank", Int>], "mapa">;
  defm mapa_shared_cluster : ClusterBuiltin<SharedPointer,
    [Address<"address", SharedPointer, NoAccess, [Shared, SharedCluster]>,
     Value<"rank", Int>], "mapa.shared::cluster">;

  defm getctarank : ClusterBuiltin<Int,
    [Address<"address", Pointer<Void>, NoAccess, [Shared, SharedCluster]>],
    "getctarank">;
  defm getctarank_shared_cluster : ClusterBuiltin<Int,
    [Address<"address", SharedPointer, NoAccess, [Shared, SharedCluster]>],
    "getctarank.shared::cluster">;

  defm fence_sc_cluster : ClusterBuiltin<Void, [], "fence.sc.cluster">;

  let Convergent = 1 in {
    defm barrier_cluster_arrive : ClusterBuiltin<Void, [], "barrier.cluster.arrive">;
    defm barrier_cluster_wait : ClusterBuiltin<Void, [], "barrier.cluster.wait">;
    let Least = Target<90, 80> in
    defm barrier_cluster_arrive_relaxed
        : ClusterBuiltin<Void, [], "barrier.cluster.arrive.relaxed">;
  }
}
