//===- Reductions.td - red and multimem -----------------------------------===//

def ReductionFamily : Family<"Reductions in memory",
  "An atomic operation that returns nothing. `order` and `scope` take the `__NV_ATOMIC_*` and "
  "`__NV_THREAD_SCOPE_*` constants. A pair of 16-bit numbers is passed as its 32 bits.">;

defvar WideReductions = [
  Suffixed<"min.s64", LongLong>, Suffixed<"min.u64", ULongLong>,
  Suffixed<"max.s64", LongLong>, Suffixed<"max.u64", ULongLong>,
  Suffixed<"and.b64", ULongLong>, Suffixed<"or.b64", ULongLong>, Suffixed<"xor.b64", ULongLong>];

// `operation` ends with the type, and `m` gives the size and the operand.
multiclass Reduction<string space, list<StateSpace> spaces, string operation, Moved m,
                     int sm = 70, int ptx = 63> {
  defvar isCluster = !eq(!head(spaces), SharedCluster);
  foreach hint = !if(!eq(!head(spaces), Global), CacheHints, [CacheHints[0]]) in {
    defvar later = !cond(!eq(sm, 90) : Target<sm, ptx>, isCluster : Target<90, 78>,
                         !empty(hint.Suffix) : Target<sm, ptx>, true : Target<80, 74>);
    let Group = ReductionFamily, Least = later in
    def NameOf<"red." # space # "." # operation>.Text # hint.Suffix
        : InOrder<Void, "red.<order>.<scope>." # space # hint.Spelling # "." # operation,
                  [Accessed<ReadWrite, m.Bytes, spaces>, m.Input] # hint.Operands
                    # [StoreOrder, MemoryScope], ordersMemory = 1>;
  }
}

multiclass ScalarReductions<string space, list<StateSpace> spaces> {
  foreach r = RemoteReductions # WideReductions
            # [Suffixed<"add.f32", Float>, Suffixed<"add.f64", Double>,
               Suffixed<"add.noftz.f16", Half>, Suffixed<"add.noftz.f16x2", UInt>] in
    defm "" : Reduction<space, spaces, r.Suffix, Moved<r.Ty>>;
  foreach r = [Suffixed<"add.noftz.bf16", BFloat>, Suffixed<"add.noftz.bf16x2", UInt>] in
    defm "" : Reduction<space, spaces, r.Suffix, Moved<r.Ty>, 90, 78>;
}

defm "" : ScalarReductions<"global", [Global]>;
defm "" : ScalarReductions<"shared", InThisBlock>;
defm "" : ScalarReductions<"shared::cluster", InAnyBlock>;

defvar Pairs = ["f16x2", "bf16x2"];

foreach lanes = [2, 4] in {
  defm "" : Reduction<"global", [Global], "add.v" # lanes # ".f32", Moved<Float, lanes>, 90, 81>;
  foreach operation = ["add", "min", "max"] in
    foreach type = Pairs in
      defm "" : Reduction<"global", [Global], operation # ".noftz.v" # lanes # "." # type,
                          Moved<UInt, lanes>, 90, 81>;
}

def MultimemFamily : Family<"multimem",
  "The address is a multicast address, which stands for one location on each of several GPUs. "
  "`ld_reduce` combines their values, and `st` and `red` change them all. A `weak` form has no "
  "`order` or `scope`. Packed 16-bit and 8-bit numbers are passed as their 32 bits.">;

// `rest` follows the state space.
multiclass Multimem<string opcode, string rest, Type result, list<Operand> operands,
                    Operand order, bit hasWeakForm = 1> {
  let Group = MultimemFamily in {
    def NameOf<"multimem." # opcode # rest>.Text
        : InOrder<result, "multimem." # opcode # ".<order>.<scope>.global" # rest,
                  operands # [order, MemoryScope], ordersMemory = 1>;
    // The location may also have an ordinary address, which any access could use.
    if hasWeakForm then
      def NameOf<"multimem." # opcode # ".weak" # rest>.Text
          : InOrder<result, "multimem." # opcode # ".weak.global" # rest, operands,
                    ordersMemory = 1>;
  }
}

multiclass MultimemLoad<string rest, Moved m> {
  defm "" : Multimem<"ld_reduce", rest, m.Result, m.Outputs # [Accessed<Read, m.Bytes>], LoadOrder>;
}
multiclass MultimemStore<Moved m> {
  defm "" : Multimem<"st", m.Suffix, Void, [Accessed<Write, m.Bytes>, m.Input], StoreOrder>;
}
multiclass MultimemUpdate<string rest, Moved m> {
  defm "" : MultimemLoad<rest, m>;
  defm "" : Multimem<"red", rest, Void, [Accessed<ReadWrite, m.Bytes>, m.Input], StoreOrder, 0>;
}
multiclass MultimemPacked<Moved m> {
  defm "" : MultimemStore<m>;
  foreach operation = [".min", ".max"] in
    defm "" : MultimemLoad<operation # m.Suffix, m>;
}

let Least = Target<90, 81> in {
  foreach r = CommonReductions # [XorReduction] # WideReductions in
    defm "" : MultimemUpdate<"." # r.Suffix, Moved<r.Ty>>;
  foreach t = [UInt, ULongLong] in
    defm "" : MultimemStore<Moved<t>>;
  foreach m = [Moved<Double, 1, "f64">] # !foreach(lanes, [1, 2, 4], Moved<Float, lanes, "f32">) in {
    defm "" : MultimemUpdate<".add" # m.Suffix, m>;
    defm "" : MultimemStore<m>;
  }
}

foreach lanes = [1, 2, 4] in {
  foreach m = !foreach(type, Pairs, Moved<UInt, lanes, type>) in {
    let Least = Target<90, 81> in {
      defm "" : MultimemUpdate<".add" # m.Suffix, m>;
      defm "" : MultimemPacked<m>;
    }
    let Least = Target<90, 82> in
    defm "" : MultimemLoad<".add.acc::f32" # m.Suffix, m>;
  }
  let Least = Target<100, 86, TensorFamilies # ["sm_120a", "sm_121a"]> in
  foreach m = !foreach(type, ["e4m3x4", "e5m2x4"], Moved<UInt, lanes, type>) in {
    foreach operation = [".add", ".add.acc::f16"] in
      defm "" : MultimemLoad<operation # m.Suffix, m>;
    defm "" : MultimemPacked<m>;
  }
}
