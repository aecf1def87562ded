//===- Match.td - Comparing a value across a warp -------------------------===//

def MatchFamily : Family<"Match",
  "Returns `mask` and sets `*predicate` to 1 if all lanes in `mask` pass the "
  "same value. Otherwise both are 0.">;

let Group = MatchFamily, Least = Target<70, 60>, Convergent = 1 in
foreach t = [Suffixed<"32", UInt>, Suffixed<"64", Long>] in
  def "__nvvm_match_all_sync_i" # t.Suffix # "p" : Builtin<UInt,
    [Value<"mask", UInt>, Value<"value", t.Ty>,
     Fragment<"predicate", Int, 1, Write>],
    Intrinsic<"nvvm.match.all.sync.i" # t.Suffix # "p">,
    "match.all.sync.b" # t.Suffix>;
