//===- TensorMMA.td - tcgen05.mma with its optional operands --------------===//

def TensorMMAFamily : Family<"tcgen05.mma with options",
  "The first operands are as for the plain `tcgen05` multiplies. `collector` keeps A for the "
  "next multiply, or shifts its rows. A `scaled` form first multiplies D by 2^-`shift`. A "
  "`masked` form leaves the lanes of D whose bits are set in `disabled`, and its name has the "
  "`cta_group`. A `ws` form keeps B in one of four buffers, and can take columns of B as zero. "
  "Where a row shows `f16` and `ss`, there are also `ts` and `sp` forms, and for all but "
  "`scaled` the kinds `tf32`, `f8f6f4` and `i8`; `scaled` has `tf32`.">;

defvar Keeping = ["fill", "use", "lastuse"];
defvar CollectorChoices = !foreach(use, Keeping, "collector::a::" # use);

class TensorMMAForm<bit sparse, string form> {
  string Sparse = !if(sparse, ".sp", "");
  string Form = form;
  bit IsPlain = !and(!not(sparse), !eq(form, "ss"));
  list<Operand> Inputs = TensorMMAInputs<sparse, form>.List;
  string Matrices = " [<d>], " # !if(!eq(form, "ss"), "<a>", "[<a>]") # ", <b>"
                  # !if(sparse, ", [<metadata>]", "") # ", <instruction>";
}

// `group` is the cta_group of a masked form, and otherwise 0.
multiclass UnscaledBlocks<TensorMMAForm f, string kind, bit shifted, int group> {
  defvar options = !if(shifted, "_scaled", "") # !if(group, "_masked_cta_group_" # group, "");
  let InReference = !and(f.IsPlain, !eq(kind, "f16")) in
  def NameOf<"tcgen05.mma" # f.Sparse # "." # kind # "." # f.Form>.Text
        # !if(!empty(options), "_collector", options) : PTXBuiltin<Void,
    !listconcat(f.Inputs,
      !if(group, [Fragment<"disabled", UInt, !mul(group, 4), Read>]<Operand>, [CTAGroup]<Operand>),
      !if(shifted, [Immediate<"shift", Range<0, 15>>], []<Operand>),
      [Modifiers<"collector", CollectorChoices
         # !if(!eq(f.Form, "ts"), ["ashift", "ashift.collector::a::lastuse"], []<string>)>]),
    "tcgen05.mma" # f.Sparse # ".cta_group::" # !if(group, !cast<string>(group), "<cta_group>")
      # ".kind::" # kind # "<collector>" # f.Matrices # !if(group, ", <disabled>", "")
      # ", <accumulate>" # !if(shifted, ", <shift>;", ";"), ordersMemory = 1>;
}

multiclass Unscaled<TensorMMAForm f, string kind> {
  foreach group = [0, 1, 2] in
    defm "" : UnscaledBlocks<f, kind, 0, group>;
  foreach masked = [0, 1] in
    let InReference = !and(!eq(f.Form, "ss"), !eq(kind, "f16")) in
    def NameOf<"tcgen05.mma.ws" # f.Sparse # "." # kind # "." # f.Form>.Text
          # !if(masked, "_masked", "") : PTXBuiltin<Void,
      f.Inputs # !if(masked, [Value<"zero_columns", ULongLong>], []<Operand>)
        # [OneOf<"buffer", ["b0", "b1", "b2", "b3"]>,
           OneOf<"keeping", ["discard"] # Keeping>],
      "tcgen05.mma.ws" # f.Sparse # ".cta_group::1.kind::" # kind # ".collector::<buffer>::<keeping>"
        # f.Matrices # ", <accumulate>" # !if(masked, ", <zero_columns>;", ";"), ordersMemory = 1>;
}

multiclass BlockScaled<TensorMMAForm f, string kind, string scaling> {
  let InReference = f.IsPlain in
  def NameOf<"tcgen05.mma" # f.Sparse # "." # kind # "." # scaling # "." # f.Form>.Text # _collector
      : PTXBuiltin<Void, f.Inputs # [TensorMemory<"scale_a">, TensorMemory<"scale_b">, CTAGroup,
                                     Modifiers<"collector", CollectorChoices>],
    "tcgen05.mma" # f.Sparse # ".cta_group::<cta_group>.kind::" # kind # ".block_scale." # scaling
      # "<collector>" # f.Matrices # ", [<scale_a>], [<scale_b>], <accumulate>;", ordersMemory = 1>;
}

let Group = TensorMMAFamily in
foreach sparse = [0, 1] in
  foreach f = [TensorMMAForm<sparse, "ss">, TensorMMAForm<sparse, "ts">] in {
    let Least = Target<100, 86, TensorFamilies> in
    foreach kind = ["f16", "tf32", "f8f6f4"] in
      defm "" : Unscaled<f, kind>;
    let Least = Target<100, 86, ["sm_100f"]> in
    foreach kind = ["f16", "tf32"] in
      foreach group = [0, 1, 2] in
        defm "" : UnscaledBlocks<f, kind, 1, group>;

    let Least = Target<100, 86, ["sm_100a", "sm_110a"]> in
    defm "" : Unscaled<f, "i8">;

    let Least = Target<100, 86, TensorArchitectures> in {
      defm "" : BlockScaled<f, "mxf8f6f4", "scale_vec::1X">;
      defm "" : BlockScaled<f, "mxf4", "scale_vec::2X">;
    }
    let Least = Target<100, 87, TensorArchitectures> in
    foreach size = ["2X", "4X"] in
      defm "" : BlockScaled<f, "mxf4nvf4", "scale_vec::" # size>;

    let Least = Target<100, 88, TensorFamilies> in
    defm "" : BlockScaled<f, "mxf8f6f4", "block32">;
    let Least = Target<100, 88, !if(sparse, TensorArchitectures, TensorFamilies)> in {
      defm "" : BlockScaled<f, "mxf4", "block32">;
      foreach size = ["block16", "block32"] in
        defm "" : BlockScaled<f, "mxf4nvf4", size>;
    }
  }
