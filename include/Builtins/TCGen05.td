//===- TCGen05.td - Fifth-generation tensor cores -------------------------===//

def TCGen05Family : Family<"tcgen05",
  "Tensor memory has 32-bit addresses, which `alloc` writes to shared memory. "
  "`cta_group` is 1 or 2, and the same throughout a kernel. In `mma`, `ss` takes a "
  "descriptor for A and `ts` an address in tensor memory. The rows show `ld` and "
  "`st` for `x1`; the count doubles up to 128 registers. `ld_red` also returns the least "
  "or the greatest of the values that it loads, and starts at `x2`.">;

class Columns<bit powerOfTwo> : Value<"columns", UInt, Range<32, 512, 32, powerOfTwo>>;
class TensorMemory<string name = "address"> : Value<name, UInt>;

// __nvvm_tcgen05_NAME, for which LLVM has an intrinsic for each CTA group.
multiclass Grouped<string instruction, string intrinsic, list<Operand> operands = []> {
  defm tcgen05_ # NAME : Statement<"tcgen05." # instruction # ".cta_group::<cta_group>",
                                   "tcgen05." # intrinsic # ".cg<cta_group>",
                                   operands # [CTAGroup]>;
}

multiclass TensorMemoryMoves<string shape, int registersEach, list<Operand> more = []> {
  defvar pack = Selector<"pack", [Choice<0, "32-bit">, Choice<1, "16-bit">]>;
  defvar extra = !foreach(op, more, op.Name);
  foreach count = [1, 2, 4, 8, 16, 32, 64, 128] in {
    defvar registers = !mul(count, registersEach);
    defvar suffix = shape # ".x" # count;
    if !le(registers, 128) then let InReference = !eq(count, 1) in {
      def "__nvvm_tcgen05_ld_" # !subst(".", "_", suffix) : Builtin<Void,
        [Fragment<"fragment", UInt, registers, Write>, TensorMemory<>] # more # [pack],
        Intrinsic<"nvvm.tcgen05.ld." # suffix, ["address"] # extra # ["pack"]>,
        "tcgen05.ld.sync.aligned." # suffix>;
      def "__nvvm_tcgen05_st_" # !subst(".", "_", suffix) : Builtin<Void,
        [TensorMemory<>, Fragment<"fragment", UInt, registers, Read>] # more # [pack],
        Intrinsic<"nvvm.tcgen05.st." # suffix, ["address"] # extra # ["fragment", "pack"]>,
        "tcgen05.st.sync.aligned." # suffix>;
    }
  }
}

multiclass ReducingLoad<string shape, list<Operand> more = []> {
  foreach count = [2, 4, 8, 16, 32, 64, 128] in
    foreach t = Words # [Suffixed<"f32", Float>] in {
      defvar isFloat = !eq(t.Ty, Float);
      let InReference = !eq(count, 2) in
      def NameOf<"tcgen05.ld.red." # shape # ".x" # count # "." # t.Suffix>.Text : PTXBuiltin<t.Ty,
        [Fragment<"fragment", t.Ty, count, Write>, TensorMemory<>] # more
          # [OneOf<"reduction", ["min", "max"]>]
          # !if(isFloat, [Modifiers<"magnitude", ["abs"]>, Modifiers<"nan", ["NaN"]>], []<Modifiers>),
        "tcgen05.ld.red.sync.aligned." # shape # ".x" # count # ".<reduction>"
          # !if(isFloat, "<magnitude><nan>", "") # "." # t.Suffix
          # " <fragment>, <result>, [<address>]" # !if(!empty(more), ";", ", <offset>;"),
        ordersMemory = 1>;
    }
}

class TensorMMAInputs<bit sparse, string form> {
  list<Operand> List = !listconcat(
    [TensorMemory<"d">, Value<"a", !if(!eq(form, "ss"), ULongLong, UInt)>,
     Value<"b", ULongLong>, Value<"instruction", UInt>, Value<"accumulate", Bool>]<Operand>,
    !if(sparse, [TensorMemory<"metadata">], []<Operand>));
}

// `number` is LLVM's for the kind; a kind without one has block scaling. `forms`
// has 0 for the dense instruction, and 1 for the sparse one.
multiclass TensorMMA<string kind, string number = "", string scaling = "",
                     list<int> forms = [0, 1]> {
  foreach sparse = forms in
    foreach form = ["ss", "ts"] in {
      defvar inputs = !listconcat(TensorMMAInputs<sparse, form>.List,
        !if(!empty(number), [TensorMemory<"scale_a">, TensorMemory<"scale_b">], []<Operand>));
      defvar mma = !if(sparse, "mma.sp", "mma");
      def "__nvvm_tcgen05_" # !subst(".", "_", mma # "." # kind # scaling) # "_" # form
          : Builtin<Void, inputs # [CTAGroup],
        Intrinsic<"nvvm.tcgen05." # mma # !if(!eq(form, "ss"), ".shared", ".tensor")
                    # !if(!empty(number), "." # kind # ".block_scale" # scaling, ""),
                  !foreach(op, inputs, op.Name) # !if(!empty(number), []<string>, [number])
                    # ["cta_group", "0"]>,
        "tcgen05." # mma # ".cta_group::<cta_group>.kind::" # kind>;
    }
}

let Group = TCGen05Family, Least = Target<100, 86, TensorFamilies> in {
  let Convergent = 1 in {
    defm alloc : Grouped<"alloc", "alloc.shared",
      [Address<"address", Pointer<UInt>, Write, [Shared], 4>, Columns<1>]>;
    defm dealloc : Grouped<"dealloc", "dealloc", [TensorMemory<>, Columns<0>]>;
    defm relinquish_alloc_permit : Grouped<"relinquish_alloc_permit", "relinq.alloc.permit">;

    defm "" : TensorMemoryMoves<"32x32b", 1>;
    defm "" : TensorMemoryMoves<"16x64b", 1>;
    defm "" : TensorMemoryMoves<"16x128b", 2>;
    defm "" : TensorMemoryMoves<"16x256b", 4>;
    defm "" : TensorMemoryMoves<"16x32bx2", 1, [Immediate<"offset", Range<0, 511>>]>;
    foreach what = ["ld", "st"] in
      defm tcgen05_wait_ # what : Statement<"tcgen05.wait::" # what, "tcgen05.wait." # what>;
  }

  foreach when = ["before", "after"] in
    defm tcgen05_fence_ # when # _thread_sync
        : Statement<"tcgen05.fence::" # when # "_thread_sync",
                    "tcgen05.fence." # when # ".thread.sync">;

  defm commit : Grouped<"commit", "commit.shared", [BarrierAddress<>]>;
  defm commit_multicast : Grouped<"commit", "commit.mc.shared",
                                  [BarrierAddress<>, Value<"blocks", UShort>]>;
  let Least = Target<100, 86, TensorArchitectures> in
  defm shift_down : Grouped<"shift", "shift.down", [TensorMemory<>]>;

  foreach shape = ["128x256b", "128x128b", "4x256b", "32x128b_warpx4",
                   "64x128b_warpx2_01_23", "64x128b_warpx2_02_13"] in
    foreach format = ["", ".b4x16_p64", ".b6x16_p32"] in
      defm cp_ # shape # !subst(".", "_", format)
          : Grouped<"cp", "cp." # shape # format, [TensorMemory<>, Value<"source", ULongLong>]>;

  defm "" : TensorMMA<"f16", "0">;
  defm "" : TensorMMA<"tf32", "1">;
  defm "" : TensorMMA<"f8f6f4", "2">;
}

let Group = TCGen05Family in {
  let Least = Target<103, 88, ["sm_103f", "sm_110f"]>, Convergent = 1 in {
    defm "" : ReducingLoad<"32x32b">;
    defm "" : ReducingLoad<"16x32bx2", [Immediate<"offset", Range<0, 511>>]>;
  }

  let Least = Target<100, 86, ["sm_100a", "sm_110a"]> in
  defm "" : TensorMMA<"i8", "3">;
  let Least = Target<100, 88, TensorFamilies> in
  defm "" : TensorMMA<"mxf8f6f4">;
  foreach sparse = [0, 1] in
  let Least = Target<100, 88, !if(sparse, TensorArchitectures, TensorFamilies)> in {
    defm "" : TensorMMA<"mxf4", forms = [sparse]>;
    defm "" : TensorMMA<"mxf4nvf4", scaling = ".block16", forms = [sparse]>;
    defm "" : TensorMMA<"mxf4nvf4", scaling = ".block32", forms = [sparse]>;
  }
}
