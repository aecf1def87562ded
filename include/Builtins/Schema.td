//===- Schema.td - What a builtin record states ---------------------------===//

// One record holds every fact about a builtin. Declarations, checks, lowering,
// state-space inference and the reference page all read it. A record holds no
// C++, and says nothing about how clang or LLVM work inside.

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

class Type {
  string Scalar;        // An enumerator of ptxlower::Scalar.
  string Spelling;      // As the reference page and messages show it.
  int Bits;             // Of one element.
  int Lanes = 1;
  bit IsGCCVector = 0;  // vector_size rather than ext_vector_type.
  bit IsPointer = 0;    // The other fields then describe the pointee.
  bit IsConst = 0;
  bit IsVolatile = 0;
  int AddressSpace = 0;
}

class ScalarType<string spelling, int width> : Type {
  let Scalar = NAME;
  let Spelling = spelling;
  let Bits = width;
}

def Void      : ScalarType<"void", 0>;
def Bool      : ScalarType<"bool", 8>;
def Char      : ScalarType<"char", 8>;
def SChar     : ScalarType<"signed char", 8>;
def UChar     : ScalarType<"unsigned char", 8>;
def Short     : ScalarType<"short", 16>;
def UShort    : ScalarType<"unsigned short", 16>;
def Int       : ScalarType<"int", 32>;
def UInt      : ScalarType<"unsigned", 32>;
def Long      : ScalarType<"long", 64>;
def ULong     : ScalarType<"unsigned long", 64>;
def LongLong  : ScalarType<"long long", 64>;
def ULongLong : ScalarType<"unsigned long long", 64>;
def Int128    : ScalarType<"__int128", 128>;
def Half      : ScalarType<"__fp16", 16>;
def BFloat    : ScalarType<"__bf16", 16>;
def Float     : ScalarType<"float", 32>;
def Double    : ScalarType<"double", 64>;

class Vector<Type element, int lanes, bit gcc = 0> : Type {
  let Scalar = element.Scalar;
  let Spelling = !if(gcc, "gccvec<", "vec<") # element.Spelling # ", " # lanes # ">";
  let Bits = element.Bits;
  let Lanes = lanes;
  let IsGCCVector = gcc;
}

defvar Half2 = Vector<Half, 2, gcc = 1>;
defvar BFloat2 = Vector<BFloat, 2, gcc = 1>;

// A PTX state space, with LLVM's number for it.
class StateSpace<int number> { int Number = number; }
def Generic       : StateSpace<0>;
def Global        : StateSpace<1>;
def Shared        : StateSpace<3>;
def ConstantSpace : StateSpace<4>;
def Local         : StateSpace<5>;
def SharedCluster : StateSpace<7>;

class Pointer<Type pointee, bit const = 0, bit volatile = 0,
              StateSpace space = Generic> : Type {
  let Scalar = pointee.Scalar;
  let Spelling = !cond(!eq(space, Shared) : "SHARED ",
                       !eq(space, Global) : "GLOBAL ", true : "")
               # !if(const, "const ", "") # !if(volatile, "volatile ", "")
               # pointee.Spelling # " *";
  let Bits = pointee.Bits;
  let Lanes = pointee.Lanes;
  let IsGCCVector = pointee.IsGCCVector;
  let IsPointer = 1;
  let IsConst = const;
  let IsVolatile = volatile;
  let AddressSpace = space.Number;
}

// A type with the suffix that stands for it in a builtin's name.
class Suffixed<string suffix, Type type> {
  string Suffix = suffix;
  Type Ty = type;
}

//===----------------------------------------------------------------------===//
// Targets
//===----------------------------------------------------------------------===//

// The least target: Target<80, 70> is sm_80 with PTX 7.0, and 0 means any.
// Where `only` is given, later GPUs do not inherit the instruction: "sm_90a"
// admits that target alone, and "sm_100f" the f and a targets of its family.
class Target<int sm, int ptx = 0, list<string> only = []> {
  int SM = sm;
  int PTX = ptx;
  list<string> Only = only;
}

defvar AnyTarget = Target<0>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

class Effect;
def NoAccess  : Effect;
def Read      : Effect;
def Write     : Effect;
def ReadWrite : Effect;

// The integers from `min` to `max` that are multiples of `step`.
class Range<int min, int max, int step = 1, bit powerOfTwo = 0> {
  int Min = min;
  int Max = max;
  int Step = step;
  bit IsPowerOfTwo = powerOfTwo;
}

defvar AnyValue = Range<0, 0, 0>;
defvar NotNegative = Range<0, 0x7fffffff>;
class MultipleOf<int step> : Range<0, 0xffffffff, step>;

// One legal value of a constant operand.
class Choice<int value, string label, string spelling = label,
             int removedInPTX = 0, Target least = AnyTarget> {
  int Value = value;
  string Label = label;        // For people.
  string Spelling = spelling;  // What <operand> becomes in a pattern.
  int RemovedInPTX = removedInPTX;
  Target Least = least;        // Where it is later than the builtin's.
}

class Operand<string name, Type type> {
  string Name = name;
  Type Ty = type;
  string Role;                   // An enumerator of ptxlower::Role.
  Range Legal = AnyValue;
  list<Choice> Choices = [];
  Effect Access = NoAccess;
  list<StateSpace> Spaces = [];
  int Alignment = 0;
  int Registers = 0;
  string IfPresent = "";
}

// A run-time value. `legal` is enforced wherever the value is known.
class Value<string name, Type type, Range legal = AnyValue>
    : Operand<name, type> {
  let Role = "Value";
  let Legal = legal;
}

// A last argument that may be left out, of any integer type. In a pattern,
// <name> is `ifPresent` or nothing.
class Optional<string name, Range legal, string ifPresent>
    : Operand<name, UInt> {
  let Role = "Optional";
  let Legal = legal;
  let IfPresent = ifPresent;
}

// An integer constant expression that selects a variant of the instruction.
class Selector<string name, list<Choice> choices> : Operand<name, Int> {
  let Role = "Selector";
  let Choices = choices;
}

// An integer constant expression that the instruction takes as it is.
class Immediate<string name, Range legal> : Operand<name, Int> {
  let Role = "Immediate";
  let Legal = legal;
}

// A pointer to memory that the instruction addresses. It must lie in one of
// `spaces`, and be aligned to `alignment` bytes.
class Address<string name, Type type, Effect access, list<StateSpace> spaces,
              int alignment = 1> : Operand<name, type> {
  let Role = "Address";
  let Access = access;
  let Spaces = spaces;
  let Alignment = alignment;
}

// An array in the caller's memory that stands for `registers` registers. It is
// read before the instruction and written after it, so two may alias.
class Fragment<string name, Type element, int registers, Effect access>
    : Operand<name, Pointer<element, const = !eq(access, Read)>> {
  let Role = "Fragment";
  let Access = access;
  let Registers = registers;
}

//===----------------------------------------------------------------------===//
// Lowerings
//===----------------------------------------------------------------------===//

// In a pattern, <name> stands for the operand of that name.
class Lowering<string kind, string pattern = ""> {
  string Kind = kind;            // An enumerator of ptxlower::LoweringKind.
  string Pattern = pattern;
  string Scope = "";
  list<string> Arguments = [];
  list<string> Overloads = [];
  int UnusedResults = 0;
  bit HasSideEffects = 0;
  bit OrdersMemory = 0;
}

// A relaxed atomicrmw, or a strong cmpxchg for the operation "cas". `scope` is
// an LLVM syncscope, or "unscoped" for CUDA's default.
class Atomic<string operation, string scope> : Lowering<"Atomic", operation> {
  let Scope = scope;
}

// A load from global memory through the read-only cache.
def InvariantLoad : Lowering<"InvariantLoad">;

// 2^x in double precision, by polynomial.
def Exp2Series : Lowering<"Exp2Series">;

// A call of an LLVM intrinsic. `arguments` lists operand names and integer
// literals; by default, every operand that is an input. `overloads` names the
// operands, or "result", whose types complete the intrinsic's name. The
// intrinsic's results, after the first `unusedResults`, fill the builtin's
// result and then its written fragments. Where the intrinsic has one vector for
// a whole fragment, the registers are its elements.
class Intrinsic<string name, list<string> arguments = [],
                list<string> overloads = [], int unusedResults = 0>
    : Lowering<"Intrinsic", "llvm." # name> {
  let Arguments = arguments;
  let Overloads = overloads;
  let UnusedResults = unusedResults;
}

// Inline PTX. <result> is the result register, a fragment becomes a list of
// registers, and an address gets its brackets. `ordersMemory` keeps all other
// memory accesses on their side of the instruction.
class InlinePTX<string text, bit sideEffects = 0, bit ordersMemory = 0>
    : Lowering<"InlinePTX", text> {
  let HasSideEffects = !or(sideEffects, ordersMemory);
  let OrdersMemory = ordersMemory;
}

//===----------------------------------------------------------------------===//
// Builtins
//===----------------------------------------------------------------------===//

// A section of the reference page.
class Family<string title, string summary> {
  string Title = title;
  string Summary = summary;
}

// A builtin that `Starts` goes on writing its fragments until one that `Waits`.
class Timing;
def AtOnce : Timing;
def Starts : Timing;
def Waits  : Timing;

// The record's name is the builtin's name.
class Builtin<Type result, list<Operand> operands, Lowering lowering,
              string instruction> {
  Type Result = result;
  list<Operand> Operands = operands;
  Lowering Lower = lowering;
  string Instruction = instruction;  // The PTX, as a pattern, for people.
  Family Group = ?;
  Target Least = AnyTarget;
  bit Convergent = 0;                // Threads execute it together.
  Timing When = AtOnce;
  bit InReference = 1;               // Or else its family's summary covers it.
}

// A builtin that is one instruction of inline PTX, and so documents itself.
class PTXBuiltin<Type result, list<Operand> operands, string text,
                 bit sideEffects = 0, bit ordersMemory = 0>
    : Builtin<result, operands, InlinePTX<text, sideEffects, ordersMemory>, text>;

// "<a>, <b>" for the operands a and b.
class Listed<list<Operand> operands> {
  string Text = !interleave(!foreach(op, operands, "<" # op.Name # ">"), ", ");
}

// An instruction that takes the result and then the operands, in their order.
// The selectors stand in `opcode`.
class InOrder<Type result, string opcode, list<Operand> operands,
              bit sideEffects = 0, bit ordersMemory = 0>
    : PTXBuiltin<result, operands,
        opcode # " " # Listed<!if(!eq(result, Void), []<Operand>, [Value<"result", result>])
                              # !filter(op, operands, !ne(op.Role, "Selector"))>.Text # ";",
        sideEffects, ordersMemory>;

// The name of a builtin that spells `opcode`, without its selectors.
class NameOf<string opcode, list<Operand> operands = []> {
  defvar fixed = !foldl(opcode, operands, text, op,
                        !subst("<" # op.Name # ">", "", !subst(".<" # op.Name # ">", "", text)));
  string Text = "__nvvm_" # !subst(".", "_", !subst("::", "_", fixed));
}

multiclass Spelled<Type result, string opcode, list<Operand> operands,
                   bit sideEffects = 0, bit ordersMemory = 0> {
  def NameOf<opcode, operands>.Text : InOrder<result, opcode, operands, sideEffects, ordersMemory>;
}

// An instruction of the PTX ISA. One that no builtin has gives a statement that
// compiles to it; Instructions.td says what the statement may use.
class ISAEntry<string mnemonic, string example = ""> {
  string Mnemonic = mnemonic;
  string Example = example;
}

// An atomic operation that PTX has as one instruction. `operation` is an
// atomicrmw operation, "cas", "load" or "store".
class AtomicInstruction<string operation, Type type, string opcode,
                        Target least = AnyTarget> {
  string Operation = operation;
  Type Ty = type;
  string Opcode = opcode;
  Target Least = least;
  bit GlobalOnly = 0;
  int SystemScopePTX = 0;  // Where .sys came later than the instruction.
}
