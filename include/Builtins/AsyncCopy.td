//===- AsyncCopy.td - cp.async from global to shared memory ---------------===//

def AsyncCopyFamily : Family<"cp.async",
  "Starts a copy of as many bytes as the name says. With `source_size`, only "
  "that many are read and the rest become zero. `prefetch` is how much the L2 cache fetches, "
  "and `policy` comes from `createpolicy`.">;

multiclass AsyncCopy<list<int> sizes> {
  foreach size = sizes in
    foreach hint = CacheHints in
      let Group = AsyncCopyFamily, Least = Target<80, 74> in
      def "__nvvm_cp_async_" # NAME # "_shared_global_" # size
            # !if(!empty(hint.Suffix), "_prefetch", hint.Suffix) : PTXBuiltin<Void,
        [Accessed<Write, size, InThisBlock, "destination">, Accessed<Read, size, [Global], "source">,
         Value<"source_size", UInt, Range<0, size>>] # hint.Operands # [L2Prefetch],
        "cp.async." # NAME # ".shared.global" # hint.Spelling # "<prefetch> <destination>, <source>, "
          # size # ", <source_size>" # hint.Trailing # ";", sideEffects = 1>;

  foreach size = sizes in
    let Group = AsyncCopyFamily, Least = Target<80, 70> in
    def "__nvvm_cp_async_" # NAME # "_shared_global_" # size : Builtin<Void,
      [Address<"destination", Pointer<Void, space = Shared>, Write, [Shared], size>,
       Address<"source", Pointer<Void, const = 1, space = Global>, Read, [Global],
               size>,
       Optional<"source_size", Range<0, size>, ".s">],
      Intrinsic<"nvvm.cp.async." # NAME # ".shared.global." # size # "<source_size>">,
      "cp.async." # NAME # ".shared.global">;
}

defm ca : AsyncCopy<[4, 8, 16]>;
defm cg : AsyncCopy<[16]>;
