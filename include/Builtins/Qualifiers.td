//===- Qualifiers.td - Operands that several families share ---------------===//

// The values are those of CUDA's __NV_THREAD_SCOPE_* and __NV_ATOMIC_*.
defvar MemoryScope = Selector<"scope", [
  Choice<1, "cta">, Choice<2, "cluster", least = Target<90, 78>>,
  Choice<3, "gpu">, Choice<4, "sys">]>;
defvar LoadOrder = Selector<"order", [Choice<0, "relaxed">, Choice<2, "acquire">]>;
defvar StoreOrder = Selector<"order", [Choice<0, "relaxed">, Choice<3, "release">]>;

defvar InThisBlock = [Shared];
defvar InAnyBlock = [SharedCluster, Shared];

class BarrierAddress<list<StateSpace> spaces = InThisBlock>
    : Address<"barrier", Pointer<Void>, ReadWrite, spaces, 8>;

// Memory of any type that is read or written `bytes` at a time.
class Accessed<Effect access, int bytes, list<StateSpace> spaces = [Global],
               string name = "address">
    : Address<name, Pointer<Void, const = !or(!eq(access, Read), !eq(access, NoAccess))>,
              access, spaces, bytes>;

class Values<Type type, list<string> names> {
  list<Operand> List = !foreach(name, names, Value<name, type>);
}

// A qualifier with an operand, which one of two builtins has. LLVM's intrinsics
// always take the operand, and a flag.
class Qualifier<string suffix, string spelling, Operand operand, bit present> {
  string Suffix = !if(present, suffix, "");
  string Spelling = !if(present, spelling, "");
  list<Operand> Operands = !if(present, [operand], []<Operand>);
  string Trailing = !if(present, ", <" # operand.Name # ">", "");
  string Argument = !if(present, operand.Name, "0");
  string Flag = !if(present, "1", "0");
}

defvar CacheHints = !foreach(present, [0, 1],
  Qualifier<"_cache_hint", ".L2::cache_hint", Value<"policy", ULongLong>, present>);
defvar Multicasts = !foreach(present, [0, 1],
  Qualifier<"_multicast", ".multicast::cluster", Value<"blocks", UShort>, present>);

defvar CTAGroup = Selector<"cta_group", [Choice<1, "one block", "1">,
                                         Choice<2, "a pair", "2">]>;

defvar TensorFamilies = ["sm_100f", "sm_110f"];
defvar TensorArchitectures = ["sm_100a", "sm_103a", "sm_110a"];
defvar Blackwell = Target<100, 86, TensorFamilies # ["sm_120f"]>;

// One of `labels`, by its position.
class OneOf<string name, list<string> labels>
    : Selector<name, !foreach(i, !range(labels), Choice<i, labels[i]>)>;

// A choice that adds ".label" to the instruction, and one that adds nothing.
class Modifier<int value, string label, Target least = AnyTarget>
    : Choice<value, label, "." # label, least = least>;
defvar Unmodified = Choice<0, "none", "">;
class Modifiers<string name, list<string> labels> : Selector<name,
  [Unmodified] # !foreach(i, !range(labels), Modifier<!add(i, 1), labels[i]>)>;

// The operations that most kinds of memory have, then those that reach another
// block's shared memory.
defvar CommonReductions = [
  Suffixed<"add.s32", Int>, Suffixed<"add.u32", UInt>, Suffixed<"add.u64", ULongLong>,
  Suffixed<"min.s32", Int>, Suffixed<"min.u32", UInt>,
  Suffixed<"max.s32", Int>, Suffixed<"max.u32", UInt>,
  Suffixed<"and.b32", UInt>, Suffixed<"or.b32", UInt>];
defvar XorReduction = Suffixed<"xor.b32", UInt>;
defvar RemoteReductions = CommonReductions
  # [XorReduction, Suffixed<"inc.u32", UInt>, Suffixed<"dec.u32", UInt>];
