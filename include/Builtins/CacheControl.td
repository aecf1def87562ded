//===- CacheControl.td - Accesses with cache hints, and policies ----------===//

def HintedAccessFamily : Family<"Loads and stores with cache hints",
  "These are weak accesses to global memory. `l1` and `l2` are eviction priorities, and "
  "`prefetch` is how much the L2 cache fetches. A `_cache_hint` form takes a policy from "
  "`createpolicy`. `nc` reads memory that nothing writes while the kernel runs.">;

defvar L1Priority = Modifiers<"l1", ["L1::evict_normal", "L1::evict_unchanged",
                                     "L1::evict_first", "L1::evict_last", "L1::no_allocate"]>;
defvar L2Priority = Modifiers<"l2", ["L2::evict_normal", "L2::evict_first", "L2::evict_last"]>;
defvar L2Prefetch = Selector<"prefetch", [Unmodified, Modifier<64, "L2::64B">,
  Modifier<128, "L2::128B">, Modifier<256, "L2::256B", Target<80, 74>>]>;

// What one instruction moves: a value, or a fragment if it has several lanes.
class Moved<Type element, int lanes = 1, string type = "b" # element.Bits> {
  int Bytes = !div(!mul(element.Bits, lanes), 8);
  string Suffix = !if(!eq(lanes, 1), ".", ".v" # lanes # ".") # type;
  Type Result = !if(!eq(lanes, 1), element, Void);
  list<Operand> Outputs = !if(!eq(lanes, 1), []<Operand>,
                              [Fragment<"value", element, lanes, Write>]);
  Operand Input = !if(!eq(lanes, 1), Value<"value", element>,
                      Fragment<"value", element, lanes, Read>);
}

foreach m = !foreach(t, [UChar, UShort, UInt, ULongLong, Int128], Moved<t>)
          # [Moved<UInt, 2>, Moved<UInt, 4>, Moved<UInt, 8>,
             Moved<ULongLong, 2>, Moved<ULongLong, 4>] in
  foreach hint = CacheHints in {
    defvar wide = !eq(m.Bytes, 32);
    defvar priorities = [L1Priority] # !if(wide, [L2Priority], []<Modifiers>);
    defvar hints = "<l1>" # !if(wide, "<l2>", "") # hint.Spelling;
    let Group = HintedAccessFamily,
        Least = !if(wide, Target<100, 88>, Target<!if(!empty(hint.Suffix), 75, 80),
                                                  !if(!eq(m.Result, Int128), 83, 74)>) in {
      foreach load = ["ld.global", "ld.global.nc"] in
        def NameOf<load # m.Suffix>.Text # hint.Suffix
            : InOrder<m.Result, load # hints # "<prefetch>" # m.Suffix,
                      m.Outputs # [Accessed<Read, m.Bytes>] # hint.Operands # priorities
                        # [L2Prefetch]>;
      def NameOf<"st.global" # m.Suffix>.Text # hint.Suffix
          : InOrder<Void, "st.global" # hints # m.Suffix,
                    [Accessed<Write, m.Bytes>, m.Input] # hint.Operands # priorities,
                    sideEffects = 1>;
    }
  }

def CacheFamily : Family<"Cache policies and prefetches",
  "A policy gives the `primary` priority to a fraction of the accesses, or to the first "
  "`primary_bytes` of a range, and the `secondary` one to the others. `applypriority` and "
  "`discard` work on 128 bytes; after `discard`, their contents are undefined.">;

defvar PolicyPriorities = [
  Selector<"primary", [Modifier<0, "L2::evict_unchanged">] # !tail(L2Priority.Choices)>,
  Selector<"secondary", [Modifier<0, "L2::evict_unchanged">, Modifier<2, "L2::evict_first">]>];

let Group = CacheFamily in {
  let Least = Target<80, 74> in {
    defm "" : Spelled<ULongLong, "createpolicy.fractional<primary><secondary>.b64",
                      [Value<"fraction", Float>] # PolicyPriorities>;
    defm "" : Spelled<ULongLong, "createpolicy.range.global<primary><secondary>.b64",
      [Accessed<NoAccess, 1>] # Values<UInt, ["primary_bytes", "total_bytes"]>.List
        # PolicyPriorities>;
    defm "" : Spelled<ULongLong, "createpolicy.cvt.L2.b64", [Value<"property", ULongLong>]>;

    foreach priority = ["evict_normal", "evict_last"] in
      defm "" : Spelled<Void, "prefetch.global.L2::" # priority, [Accessed<NoAccess, 1>],
                        sideEffects = 1>;
    def __nvvm_applypriority_global_L2_evict_normal : PTXBuiltin<Void, [Accessed<NoAccess, 128>],
      "applypriority.global.L2::evict_normal <address>, 128;", sideEffects = 1>;
    def __nvvm_discard_global_L2 : PTXBuiltin<Void, [Accessed<Write, 128>],
      "discard.global.L2 <address>, 128;", sideEffects = 1>;
  }

  foreach level = ["L1", "L2"] in
    foreach space = [Global, Local] in
      defm "" : Spelled<Void, "prefetch." # !tolower(!cast<string>(space)) # "." # level,
                        [Accessed<NoAccess, 1, [space]>], sideEffects = 1>;
  def __nvvm_prefetchu_L1 : PTXBuiltin<Void, [Value<"address", Pointer<Void, const = 1>>],
    "prefetchu.L1 [<address>];", sideEffects = 1>;
}
