//===- AtomicInstructions.td - Atomics that PTX has -----------------------===//

// PTX ISA, "atom", "ld" and "st". Every other atomic is built from these.

foreach t = [Int, LongLong] in {
  def : AtomicInstruction<"add",  t, "add.u" # t.Bits>;
  def : AtomicInstruction<"and",  t, "and.b" # t.Bits>;
  def : AtomicInstruction<"or",   t, "or.b" # t.Bits>;
  def : AtomicInstruction<"xor",  t, "xor.b" # t.Bits>;
  def : AtomicInstruction<"min",  t, "min.s" # t.Bits>;
  def : AtomicInstruction<"max",  t, "max.s" # t.Bits>;
  def : AtomicInstruction<"umin", t, "min.u" # t.Bits>;
  def : AtomicInstruction<"umax", t, "max.u" # t.Bits>;
  def : AtomicInstruction<"xchg", t, "exch.b" # t.Bits>;
  def : AtomicInstruction<"cas",  t, "cas.b" # t.Bits>;
}

def : AtomicInstruction<"uinc_wrap", Int, "inc.u32">;
def : AtomicInstruction<"udec_wrap", Int, "dec.u32">;

def AtomCAS16 : AtomicInstruction<"cas", Short, "cas.b16", Target<70, 63>>;

let SystemScopePTX = 84 in {
  def : AtomicInstruction<"cas",   Int128, "cas.b128",  Target<90, 83>>;
  def : AtomicInstruction<"xchg",  Int128, "exch.b128", Target<90, 83>>;
  def : AtomicInstruction<"load",  Int128, "b128",      Target<70, 83>>;
  def : AtomicInstruction<"store", Int128, "b128",      Target<70, 83>>;
}

def : AtomicInstruction<"fadd", Float, "add.f32">;
def AtomAddF64 : AtomicInstruction<"fadd", Double, "add.f64", Target<60>>;
def : AtomicInstruction<"fadd", Half,    "add.noftz.f16",    Target<70, 63>>;
def : AtomicInstruction<"fadd", Half2,   "add.noftz.f16x2",  Target<60, 62>>;
def : AtomicInstruction<"fadd", BFloat,  "add.noftz.bf16",   Target<90, 78>>;
def : AtomicInstruction<"fadd", BFloat2, "add.noftz.bf16x2", Target<90, 78>>;

let GlobalOnly = 1 in
foreach n = [2, 4] in
  def AtomAddV # n : AtomicInstruction<"fadd", Vector<Float, n>,
                                       "add.v" # n # ".f32", Target<90, 81>>;

foreach access = ["load", "store"] in
  foreach t = [Char, Short, Int, LongLong] in
    def : AtomicInstruction<access, t, "b" # t.Bits>;
