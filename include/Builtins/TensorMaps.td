//===- TensorMaps.td - Changing a tensor map on the device ----------------===//

def TensorMapFamily : Family<"Tensor maps",
  "`replace` changes one field of a tiled `CUtensorMap`; `rank` is one less than the number of "
  "dimensions. A whole warp calls `cp_fenceproxy`, which copies the map to global memory and "
  "releases it. Its user then calls `__nvvm_fence_proxy_tensormap_generic_acquire_*`.">;

class Numbered<list<string> labels, int first = 0, Target least = AnyTarget> {
  list<Choice> List = !foreach(i, !range(labels), Choice<!add(i, first), labels[i],
                                                         !cast<string>(!add(i, first)), 0, least>);
}

multiclass MapField<string member, list<Operand> operands> {
  foreach space = [Global, Shared] in {
    defvar where = !if(!eq(space, Global), "global", "shared::cta");
    def NameOf<"tensormap.replace." # member # "." # where>.Text : PTXBuiltin<Void,
      [Accessed<ReadWrite, 128, [space], "map">] # operands,
      "tensormap.replace.tile." # member # "." # where # ".b1024.b"
        # operands[!sub(!size(operands), 1)].Ty.Bits # " <map>, " # Listed<operands>.Text # ";",
      ordersMemory = 1>;
  }
}

defvar Dimension = Immediate<"dimension", Range<0, 4>>;

let Group = TensorMapFamily in {
  let Least = Target<90, 83, ["sm_90a"] # Blackwell.Only> in {
    defm "" : MapField<"global_address", [Value<"address", ULongLong>]>;
    defm "" : MapField<"rank", [Value<"rank", UInt, Range<0, 4>>]>;
    foreach member = ["box_dim", "global_dim", "element_stride"] in
      defm "" : MapField<member, [Dimension, Value<"elements", UInt>]>;
    defm "" : MapField<"global_stride", [Dimension, Value<"bytes", ULongLong>]>;
    defm "" : MapField<"elemtype", [Selector<"code",
      Numbered<["u8", "u16", "u32", "s32", "u64", "s64", "f16", "f32", "f32.ftz", "f64", "bf16",
                "tf32", "tf32.ftz"]>.List
        # Numbered<["b4x16", "b4x16_p64", "b6x16_p32"], 13, Target<100, 87, Blackwell.Only>>.List>]>;
    defm "" : MapField<"interleave_layout", [Selector<"code", Numbered<["none", "16B", "32B"]>.List>]>;
    defm "" : MapField<"swizzle_mode", [Selector<"code",
      Numbered<["none", "32B", "64B", "128B"]>.List
        # Numbered<["96B"], 4, Target<103, 88, ["sm_103a"]>>.List>]>;
    defm "" : MapField<"fill_mode", [Selector<"code", Numbered<["zero", "NaN"]>.List>]>;
  }
  let Least = Blackwell in
  defm "" : MapField<"swizzle_atomicity",
    [Selector<"code", Numbered<["16B", "32B", "32B with 8B flip", "64B"]>.List>]>;

  let Least = Target<90, 83>, Convergent = 1 in
  def __nvvm_tensormap_cp_fenceproxy : PTXBuiltin<Void,
    [CopyTo<[Global], 128>, CopyFrom<Shared, 128>, MemoryScope],
    "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.<scope>.sync.aligned"
    " <destination>, <source>, 128;", ordersMemory = 1>;

  let Least = Target<90, 80> in
  def __nvvm_prefetch_tensormap : PTXBuiltin<Void, [TensorMap], "prefetch.tensormap [<map>];",
                                             sideEffects = 1>;
}
