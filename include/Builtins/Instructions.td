//===- Instructions.td - Every instruction of PTX ISA 9.0 -----------------===//

// An example may use the ints i and j, the unsigneds u and v, the floats x and
// y, an `int *p`, a `long *barrier`,
// and the objects `texture` and `surface`. An expression's value is stored.
// `shfl` and `vote` without `.sync` are left out: no target of CUDA 13 has them.

multiclass FromBuiltins<list<string> mnemonics> {
  foreach mnemonic = mnemonics in
    def : ISAEntry<mnemonic>;
}

// Arithmetic
def : ISAEntry<"add", "i + j">;
def : ISAEntry<"sub", "i - j">;
def : ISAEntry<"mul", "i * j">;
def : ISAEntry<"mad", "i * j + u">;
def : ISAEntry<"div", "i / j">;
def : ISAEntry<"rem", "i % j">;
def : ISAEntry<"neg", "-i">;
def : ISAEntry<"abs", "abs(i)">;
def : ISAEntry<"min", "min(i, j)">;
def : ISAEntry<"max", "max(i, j)">;
def : ISAEntry<"mul24", "__nvvm_mul24_i(i, j)">;
def : ISAEntry<"sad", "__sad(i, j, u)">;
def : ISAEntry<"popc", "__popc(u)">;
def : ISAEntry<"clz", "__clz(i)">;
def : ISAEntry<"fns", "__fns(u, v, i)">;
def : ISAEntry<"brev", "__brev(u)">;
def : ISAEntry<"dp2a", "__dp2a_lo(i, j, i)">;
def : ISAEntry<"dp4a", "__dp4a(i, j, i)">;
def : ISAEntry<"copysign", "copysignf(x, y)">;
def : ISAEntry<"fma", "fmaf(x, y, x)">;
def : ISAEntry<"rcp", "__frcp_rn(x)">;
def : ISAEntry<"sqrt", "sqrtf(x)">;
def : ISAEntry<"rsqrt", "rsqrtf(x)">;
def : ISAEntry<"sin", "__sinf(x)">;
def : ISAEntry<"cos", "__cosf(x)">;
def : ISAEntry<"lg2", "__log2f(x)">;
def : ISAEntry<"ex2", "exp2f(x)">;
def : ISAEntry<"tanh", "__tanhf(x)">;
defm : FromBuiltins<["mad24", "bfind", "bfe", "bfi", "szext", "bmsk", "testp",
                     "add.cc", "addc", "sub.cc", "subc", "mad.lo.cc", "mad.hi.cc", "madc"]>;

// Comparison and logic
def : ISAEntry<"setp", "i < j ? x : y">;
def : ISAEntry<"selp", "i < j ? x : y">;
def : ISAEntry<"and", "u & v">;
def : ISAEntry<"or", "u | v">;
def : ISAEntry<"xor", "u ^ v">;
def : ISAEntry<"not", "~u">;
def : ISAEntry<"shf", "__funnelshift_l(u, v, i)">;
def : ISAEntry<"shl", "u << v">;
def : ISAEntry<"shr", "u >> v">;
defm : FromBuiltins<["set", "slct", "cnot", "lop3"]>;

// Data movement
def : ISAEntry<"mov", "threadIdx.x">;
def : ISAEntry<"shfl.sync", "__shfl_sync(u, i, j)">;
def : ISAEntry<"prmt", "__nvvm_prmt(i, j, u)">;
def : ISAEntry<"ld", "*p">;
def : ISAEntry<"ld.global.nc", "__ldg(p)">;
def : ISAEntry<"st", "*p = i">;
def : ISAEntry<"isspacep", "__isShared((void *)*barrier)">;
def : ISAEntry<"cvta", "__cvta_shared_to_generic(u)">;
def : ISAEntry<"cvt", "float(i)">;
def : ISAEntry<"cp.async.commit_group", "__nvvm_cp_async_commit_group()">;
def : ISAEntry<"cp.async.wait_group", "__nvvm_cp_async_wait_group(1)">;
def : ISAEntry<"cp.async.wait_all", "__nvvm_cp_async_wait_all()">;
defm : FromBuiltins<[
  "ldu", "st.async", "st.bulk", "multimem.ld_reduce", "multimem.st", "multimem.red",
  "prefetch", "prefetchu", "applypriority", "discard", "createpolicy", "cvt.pack", "mapa",
  "getctarank", "cp.async", "cp.async.bulk", "cp.reduce.async.bulk", "cp.async.bulk.prefetch",
  "cp.async.bulk.tensor", "cp.reduce.async.bulk.tensor", "cp.async.bulk.prefetch.tensor",
  "cp.async.bulk.commit_group", "cp.async.bulk.wait_group", "tensormap.replace"]>;

// Textures and surfaces
def : ISAEntry<"tex", "tex2D<float>(texture, x, y)">;
def : ISAEntry<"tld4", "tex2Dgather<float4>(texture, x, y)">;
def : ISAEntry<"suld", "surf2Dread<int>(surface, i, j)">;
def : ISAEntry<"sust", "surf2Dwrite(u, surface, i, j)">;
defm : FromBuiltins<["txq", "istypep", "sured", "suq"]>;

// Control flow and the stack
def : ISAEntry<"bra", "if (i) __syncthreads()">;
def : ISAEntry<"brx.idx", "switch (i) { case 0: p[1] = j; break; case 1: p[j] = 2; break; "
                          "case 2: __syncwarp(); break; case 3: *p += j; }">;
def : ISAEntry<"call", "printf(\"%d\", i)">;
def : ISAEntry<"ret", "return">;
def : ISAEntry<"exit", "__nvvm_exit()">;
def : ISAEntry<"alloca", "printf(\"%p\", alloca(u))">;
foreach mnemonic = ["stacksave", "stackrestore"] in
  def : ISAEntry<mnemonic, "while (i--) [&] [[gnu::always_inline]] { printf(\"%p\", alloca(u)); }()">;

// Synchronization
def : ISAEntry<"bar.warp.sync", "__syncwarp(u)">;
def : ISAEntry<"membar", "__threadfence()">;
def : ISAEntry<"vote.sync", "__ballot_sync(u, i)">;
def : ISAEntry<"match", "__match_any_sync(u, i)">;
def : ISAEntry<"activemask", "__activemask()">;
def : ISAEntry<"redux.sync", "__reduce_add_sync(u, i)">;
def : ISAEntry<"cp.async.mbarrier.arrive", "__nvvm_cp_async_mbarrier_arrive(barrier)">;
def : ISAEntry<"mbarrier.pending_count", "__nvvm_mbarrier_pending_count(*barrier)">;
defm : FromBuiltins<[
  "bar", "barrier", "barrier.cluster", "fence", "atom", "red", "red.async", "griddepcontrol",
  "elect.sync", "mbarrier.init", "mbarrier.inval", "mbarrier.expect_tx", "mbarrier.complete_tx",
  "mbarrier.arrive", "mbarrier.arrive_drop", "mbarrier.test_wait", "mbarrier.try_wait",
  "tensormap.cp_fenceproxy", "clusterlaunchcontrol.try_cancel",
  "clusterlaunchcontrol.query_cancel"]>;

// Matrices
defm : FromBuiltins<[
  "wmma.load", "wmma.store", "wmma.mma", "mma", "mma.sp", "ldmatrix", "stmatrix", "movmatrix",
  "wgmma.mma_async", "wgmma.mma_async.sp", "wgmma.fence", "wgmma.commit_group", "wgmma.wait_group",
  "tcgen05.alloc", "tcgen05.dealloc", "tcgen05.relinquish_alloc_permit", "tcgen05.ld",
  "tcgen05.ld.red", "tcgen05.st", "tcgen05.wait", "tcgen05.cp", "tcgen05.shift", "tcgen05.mma",
  "tcgen05.mma.sp", "tcgen05.mma.ws", "tcgen05.mma.ws.sp", "tcgen05.fence", "tcgen05.commit"]>;

// Video
defm : FromBuiltins<[
  "vadd", "vsub", "vabsdiff", "vmin", "vmax", "vshl", "vshr", "vmad", "vset",
  "vadd2", "vsub2", "vavrg2", "vabsdiff2", "vmin2", "vmax2", "vset2",
  "vadd4", "vsub4", "vavrg4", "vabsdiff4", "vmin4", "vmax4", "vset4"]>;

// The rest
def : ISAEntry<"brkpt", "__brkpt()">;
def : ISAEntry<"nanosleep", "__nanosleep(u)">;
def : ISAEntry<"pmevent", "__prof_trigger(1)">;
def : ISAEntry<"trap", "__trap()">;
def : ISAEntry<"setmaxnreg">;
