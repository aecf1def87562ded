//===- Textures.td - What CUDA's texture and surface functions lack -------===//

def TextureFamily : Family<"Textures and surfaces",
  "`object` is a `cudaTextureObject_t` or a `cudaSurfaceObject_t`. `sured` updates a surface "
  "atomically, and its `x` counts bytes.">;

defvar Object = Value<"object", ULongLong>;
defvar Extents = ["width", "height", "depth", "array_size", "channel_data_type", "channel_order"];

multiclass ObjectQuery<string opcode, list<string> attributes> {
  foreach attribute = attributes in
    def NameOf<opcode # "." # attribute>.Text
        : PTXBuiltin<UInt, [Object], opcode # "." # attribute # ".b32 <result>, [<object>];">;
}

multiclass SurfaceReductions<string geometry, list<string> names, string padding = ""> {
  defvar coordinates = Values<Int, names>.List;
  foreach r = CommonReductions in {
    defvar dot = !find(r.Suffix, ".");
    def NameOf<"sured." # geometry # "." # r.Suffix>.Text : PTXBuiltin<Void,
      [Object] # coordinates # [Value<"value", r.Ty>, OneOf<"outside", ["zero", "clamp", "trap"]>],
      "sured.b." # !substr(r.Suffix, 0, dot) # "." # geometry # !substr(r.Suffix, dot)
        # ".<outside> [<object>, {" # Listed<coordinates>.Text # padding # "}], <value>;",
      ordersMemory = 1>;
  }
}

let Group = TextureFamily in {
  defm "" : ObjectQuery<"txq", Extents # ["normalized_coords", "num_mipmap_levels", "num_samples"]>;
  defm "" : ObjectQuery<"suq", Extents>;
  foreach type = ["texref", "surfref"] in
    defm "" : Spelled<Bool, "istypep." # type, [Object]>;
  defm "" : SurfaceReductions<"1d", ["x"]>;
  defm "" : SurfaceReductions<"2d", ["x", "y"]>;
  defm "" : SurfaceReductions<"3d", ["x", "y", "z"], ", 0">;
}
