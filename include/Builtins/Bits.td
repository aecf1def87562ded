//===- Bits.td - Integer and logic instructions that C++ cannot name ------===//

def BitFamily : Family<"Integers and bits",
  "Unlike C++'s shifts, `shl` and `shr` clamp their count. The `table` of `lop3` is its "
  "expression applied to 0xf0, 0xcc and 0xaa. The `_cc` builtins set PTX's carry flag, and "
  "`addc`, `subc` and `madc` read it. They stay in their order, and the flag does "
  "not survive a call that is not inlined.">;

defvar Words = [Suffixed<"u32", UInt>, Suffixed<"s32", Int>];
defvar DoubleWords = [Suffixed<"u64", ULongLong>, Suffixed<"s64", LongLong>];
defvar BitStrings = [Suffixed<"b16", UShort>, Suffixed<"b32", UInt>, Suffixed<"b64", ULongLong>];
defvar ThreeWords = Values<UInt, ["a", "b", "c"]>.List;
defvar BitField = Values<UInt, ["position", "length"]>.List;

let Group = BitFamily in {
  foreach t = Words # DoubleWords in {
    foreach opcode = ["bfind.", "bfind.shiftamt."] in
      defm "" : Spelled<UInt, opcode # t.Suffix, [Value<"a", t.Ty>]>;
    defm "" : Spelled<t.Ty, "bfe." # t.Suffix, [Value<"a", t.Ty>] # BitField>;
  }
  foreach t = BitStrings in {
    foreach shift = ["shl.", "shr."] in
      defm "" : Spelled<t.Ty, shift # t.Suffix, [Value<"a", t.Ty>, Value<"count", UInt>]>;
    defm "" : Spelled<t.Ty, "cnot." # t.Suffix, [Value<"a", t.Ty>]>;
  }
  foreach t = !tail(BitStrings) in
    defm "" : Spelled<t.Ty, "bfi." # t.Suffix, Values<t.Ty, ["field", "into"]>.List # BitField>;
  foreach t = [Short, Int, LongLong] in
    defm "" : Spelled<t, "shr.s" # t.Bits, [Value<"a", t>, Value<"count", UInt>]>;

  let Least = Target<70, 76> in
  foreach mode = ["clamp", "wrap"] in {
    defm "" : Spelled<UInt, "bmsk." # mode # ".b32", BitField>;
    foreach t = Words in
      defm "" : Spelled<t.Ty, "szext." # mode # "." # t.Suffix,
                        [Value<"a", t.Ty>, Value<"length", UInt>]>;
  }

  defm "" : Spelled<UInt, "lop3.b32", ThreeWords # [Immediate<"table", Range<0, 255>>]>;
  foreach mode = ["f4e", "b4e", "rc8", "ecl", "ecr", "rc16"] in
    defm "" : Spelled<UInt, "prmt.b32." # mode, ThreeWords>;

  foreach t = Words in
    foreach half = ["lo", "hi"] in
      defm "" : Spelled<t.Ty, "mad24." # half # "." # t.Suffix, Values<t.Ty, ["a", "b", "c"]>.List>;

  foreach t = [UInt, ULongLong] in {
    foreach opcode = ["add.cc", "addc", "addc.cc", "sub.cc", "subc", "subc.cc"] in
      defm "" : Spelled<t, opcode # ".u" # t.Bits, Values<t, ["a", "b"]>.List, sideEffects = 1>;
    foreach opcode = ["mad.lo.cc", "mad.hi.cc", "madc.lo", "madc.hi", "madc.lo.cc", "madc.hi.cc"] in
      defm "" : Spelled<t, opcode # ".u" # t.Bits, Values<t, ["a", "b", "c"]>.List, sideEffects = 1>;
  }

  defvar halves = Values<Int, ["high", "low"]>.List;
  let Least = Target<75, 65> in
  foreach sign = ["u", "s"] in {
    defm "" : Spelled<UInt, "cvt.pack.sat." # sign # "16.s32", halves>;
    foreach width = [8, 4, 2] in
      defm "" : Spelled<UInt, "cvt.pack.sat." # sign # width # ".s32.b32",
                        halves # [Value<"rest", UInt>]>;
  }
}

def ComparisonFamily : Family<"Comparisons",
  "`set` gives all ones where the comparison holds, and otherwise 0. `slct` gives `a` "
  "where `c` is not negative, and otherwise `b`.">;

defvar Comparison = OneOf<"comparison", ["eq", "ne", "lt", "le", "gt", "ge"]>;

let Group = ComparisonFamily in {
  foreach t = Words # [Suffixed<"f32", Float>] in
    defm "" : Spelled<UInt, "set.<comparison>.u32." # t.Suffix,
                      Values<t.Ty, ["a", "b"]>.List # [Comparison]>;
  foreach t = [Suffixed<"s32", Int>, Suffixed<"f32", Float>] in
    defm "" : Spelled<UInt, "slct.b32." # t.Suffix,
                      Values<UInt, ["a", "b"]>.List # [Value<"c", t.Ty>]>;
  foreach t = [Float, Double] in
    defm "" : Spelled<Bool, "testp.<property>.f" # t.Bits, [Value<"a", t>,
      OneOf<"property", ["finite", "infinite", "number", "notanumber", "normal", "subnormal"]>]>;
}

def VideoFamily : Family<"Video",
  "All operands have the type in the name. A name with 2 or 4 works on that many lanes "
  "of a word. `then` combines the result with `c`.">;

defvar Saturation = Modifiers<"saturation", ["sat"]>;
defvar Secondary = Selector<"then", [Modifier<1, "add">, Modifier<2, "min">, Modifier<3, "max">]>;

multiclass Video<string opcode, Suffixed t, string rest, list<Operand> selectors> {
  def "__nvvm_" # opcode # "_" # t.Suffix : InOrder<t.Ty,
    opcode # "." # t.Suffix # "." # t.Suffix # rest, Values<t.Ty, ["a", "b", "c"]>.List # selectors>;
}

let Group = VideoFamily in
foreach t = Words in {
  defvar type = "." # t.Suffix;
  foreach opcode = ["vadd", "vsub", "vabsdiff", "vmin", "vmax"] in
    defm "" : Video<opcode, t, type # "<saturation><then>", [Saturation, Secondary]>;
  foreach opcode = ["vshl", "vshr"] in
    defm "" : Video<opcode, t, ".u32<saturation>.clamp<then>", [Saturation, Secondary]>;
  defm "" : Video<"vmad", t, type # "<saturation><scale>",
                  [Saturation, Modifiers<"scale", ["shr7", "shr15"]>]>;
  defm "" : Video<"vset", t, ".<comparison><then>", [Comparison, Secondary]>;
  foreach lanes = [2, 4] in {
    foreach opcode = ["vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax"] in
      defm "" : Video<opcode # lanes, t, type # "<then>", [Modifiers<"then", ["add", "sat"]>]>;
    defm "" : Video<"vset" # lanes, t, ".<comparison><then>", [Comparison, Modifiers<"then", ["add"]>]>;
  }
}
