//===- Builtins.td - The whole table --------------------------------------===//

include "Schema.td"

include "AtomicInstructions.td"
include "Atomics.td"
include "Loads.td"
include "Match.td"
include "WMMA.td"
include "Half.td"
include "Math.td"
include "AsyncCopy.td"
include "Cluster.td"
include "Barrier.td"
