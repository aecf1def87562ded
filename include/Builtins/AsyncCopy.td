//===- AsyncCopy.td - cp.async from global to shared memory ---------------===//

def AsyncCopyFamily : Family<"cp.async",
  "Starts a copy of as many bytes as the name says. With `source_size`, only "
  "that many are read and the rest become zero.">;

multiclass AsyncCopy<list<int> sizes> {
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
