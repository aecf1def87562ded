//===- Loads.td - Read-only and uniform loads -----------------------------===//

def LoadFamily : Family<"Read-only loads",
  "`ldg` reads global memory that nothing writes while the kernel runs. `ldu` "
  "also needs one address across the warp. A vector is aligned to its size.">;

multiclass Loads<Type element, list<int> widths, string class_ = "i"> {
  foreach lanes = widths in {
    defvar type = !if(!eq(lanes, 1), element, Vector<element, lanes>);
    defvar count = !if(!eq(lanes, 1), "", !cast<string>(lanes));
    defvar bytes = !div(!mul(element.Bits, lanes), 8);
    defvar from = [Address<"address", Pointer<type, const = 1>, Read, [Global],
                           bytes>];
    let Group = LoadFamily in {
      def "__nvvm_ldg_" # NAME # count
          : Builtin<type, from, InvariantLoad, "ld.global.nc">;
      def "__nvvm_ldu_" # NAME # count : Builtin<type, from,
        Intrinsic<"nvvm.ldu.global." # class_, ["address", !cast<string>(bytes)],
                  overloads = ["result", "address"]>, "ldu.global">;
    }
  }
}

defm c   : Loads<Char, [1, 2, 4]>;
defm sc  : Loads<SChar, [1, 2, 4]>;
defm uc  : Loads<UChar, [1, 2, 4]>;
defm s   : Loads<Short, [1, 2, 4]>;
defm us  : Loads<UShort, [1, 2, 4]>;
defm i   : Loads<Int, [1, 2, 4]>;
defm ui  : Loads<UInt, [1, 2, 4]>;
defm l   : Loads<Long, [1, 2]>;
defm ul  : Loads<ULong, [1, 2]>;
defm ll  : Loads<LongLong, [1, 2]>;
defm ull : Loads<ULongLong, [1, 2]>;
defm h   : Loads<Half, [1, 2], "f">;
defm f   : Loads<Float, [1, 2, 4], "f">;
defm d   : Loads<Double, [1, 2], "f">;
