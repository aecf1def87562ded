//===- Atomics.td - Relaxed read-modify-write builtins --------------------===//

def AtomicFamily : Family<"Atomics",
  "Each is relaxed and returns the old value. `_cta_` has block scope, `_sys_` "
  "system scope, and a plain name device scope.">;

defvar SignedAtoms = [Suffixed<"i", Int>, Suffixed<"l", Long>,
                      Suffixed<"ll", LongLong>];
defvar UnsignedAtoms = [Suffixed<"ui", UInt>, Suffixed<"ul", ULong>,
                        Suffixed<"ull", ULongLong>];

class AtomScope<string infix, string syncScope, string qualifier, int sm> {
  string Infix = infix;
  string SyncScope = syncScope;
  string Qualifier = qualifier;
  int SM = sm;
}

defvar Unscoped = AtomScope<"", "unscoped", "gpu", 0>;
defvar AtomScopes = [Unscoped, AtomScope<"cta_", "block", "cta", 60>,
                     AtomScope<"sys_", "", "sys", 60>];

// __nvvm_atom_[SCOPE_]NAME_gen_TYPE, for every scope and type.
multiclass Atom<string operation, list<Suffixed> types, string opcode = NAME,
                Target least = AnyTarget, list<AtomScope> scopes = AtomScopes> {
  foreach s = scopes in
    foreach t = types in
      let Group = AtomicFamily,
          Least = Target<!if(!gt(s.SM, least.SM), s.SM, least.SM), least.PTX> in
      def "__nvvm_atom_" # s.Infix # NAME # "_gen_" # t.Suffix : Builtin<t.Ty,
        [Address<"address", Pointer<t.Ty, volatile = 1>, ReadWrite,
                 [Global, Shared, SharedCluster, Local], !div(t.Ty.Bits, 8)>]
          # !if(!eq(operation, "cas"), [Value<"expected", t.Ty>], []<Value>)
          # [Value<"value", t.Ty>],
        Atomic<operation, s.SyncScope>,
        "atom.relaxed." # s.Qualifier # "." # opcode>;
}

defm add  : Atom<"add", SignedAtoms>;
defm add  : Atom<"fadd", [Suffixed<"f", Float>]>;
defm add  : Atom<"fadd", [Suffixed<"d", Double>], least = AtomAddF64.Least>;
defm sub  : Atom<"sub", SignedAtoms, "add", scopes = [Unscoped]>;
defm and  : Atom<"and", SignedAtoms>;
defm or   : Atom<"or", SignedAtoms>;
defm xor  : Atom<"xor", SignedAtoms>;
defm xchg : Atom<"xchg", SignedAtoms, "exch">;
defm inc  : Atom<"uinc_wrap", [Suffixed<"ui", UInt>]>;
defm dec  : Atom<"udec_wrap", [Suffixed<"ui", UInt>]>;
defm cas  : Atom<"cas", SignedAtoms>;
defm cas  : Atom<"cas", [Suffixed<"us", UShort>], least = AtomCAS16.Least>;

// PTX ISA, "atom": unsigned operands compare as unsigned.
defm min : Atom<"min", SignedAtoms>;
defm min : Atom<"umin", UnsignedAtoms>;
defm max : Atom<"max", SignedAtoms>;
defm max : Atom<"umax", UnsignedAtoms>;

// __nvvm_atom_[SCOPE_]add_global_f{2,4}: each lane is added atomically.
foreach s = AtomScopes in
  foreach lanes = [2, 4] in {
    defvar row = !cast<AtomicInstruction>("AtomAddV" # lanes);
    let Group = AtomicFamily, Least = row.Least in
    def "__nvvm_atom_" # s.Infix # "add_global_f" # lanes : Builtin<row.Ty,
      [Address<"address", Pointer<row.Ty, space = Global>, ReadWrite, [Global],
               !mul(lanes, 4)>,
       Value<"value", row.Ty>],
      Atomic<"fadd", s.SyncScope>,
      "atom.relaxed." # s.Qualifier # ".global." # row.Opcode>;
  }
