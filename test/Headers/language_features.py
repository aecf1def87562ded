"""Each feature of the programming guide's chapters on C++ extensions and on language support takes effect,
goes to nvcc, or is refused. The second tier holds nvcc to the same expectations."""
# RUN: %python %s
# END.

import re

import tools

HANDED_OVER, REFUSED = "handed over", "refused"


def kernel(body, before="", attributes=""):
    return f"{before}\n__global__ void {attributes} k(int *p) {{ {body} }}\n"


def stores(value, expression, before="", setup=""):
    """The expression is folded to the value, which nvcc moves into a register first."""
    return kernel(f"{setup} *p = {expression};", before), rf"(st\.global.*|mov.*), {value};"


def calls(attributes, pattern):
    return kernel("*p = f(*p);", f"{attributes} int f(int x) {{ return x * x; }}"), pattern


NO_CALL = r"(?s)\A(?!.*\bcall)"
ONE_CALL = r"(?s)\A(?!.*\bcall\..*\bcall\.)"
GROUPS = "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;"
TEXTURE = "(cudaTextureObject_t)p"
# A name, a source, what its PTX must match or what becomes of it, and flags.
# fmt: off
FEATURES = [
    # Execution and memory spaces.
    ("__noinline__", *calls("__device__ __noinline__", r"\bcall")),
    ("__forceinline__", *calls("__device__ __forceinline__", NO_CALL)),
    ("__inline_hint__", *calls("__device__ __inline_hint__", NO_CALL)),
    ("__host__ __device__", *calls("__host__ __device__", r"mul\.lo")),
    ("host function in a kernel", *calls("", REFUSED)),
    ("__global__ with a result", "__global__ int k() { return 0; }", REFUSED),
    ("__global__ member", "struct S { __global__ void k() {} };", REFUSED),
    ("launch without a configuration", "__global__ void k() {} void f() { k(); }", REFUSED),
    ("__constant__", kernel("*p = c[*p];", "__constant__ int c[4];"), r"ld\.const"),
    ("__shared__", kernel("__shared__ int s[4]; s[*p] = 1; __syncthreads(); *p = *s;"), r"st\.shared"),
    ("extern __shared__", kernel("extern __shared__ int s[]; *p = *s;"), r"\.extern \.shared"),
    ("initialized __shared__", kernel("__shared__ int s = 1; *p = s;"), REFUSED),
    ("__managed__", kernel("*p = m;", "__managed__ int m;"), r"\.attribute\(\.managed\)"),
    ("dynamic initialization", kernel("*p = v;", "int f(); __device__ int v = f();"), REFUSED),
    ("__grid_constant__", "struct S { int a[9]; }; __device__ __noinline__ int f(const S &s) { return s.a[s.a[0]]; }\n"
     "__global__ void k(const __grid_constant__ S s, int *p) { *p = f(s); }", r"cvta\.param"),
    ("__restrict__", "__global__ void k(const int *__restrict__ a, int *__restrict__ b) { *b = *a; }", r"ld\.global\.nc"),
    ("__align__", kernel("*p = c;", "__device__ __align__(64) char c;"), r"\.align 64"),
    ("volatile", kernel("*(volatile int *)p = 1;"), r"st\.volatile"),
    ("static local", kernel("static int n; *p = ++n;"), r"\.global .* _ZZ1kPiE1n"),
    ("thread_local", kernel("thread_local int n; *p = ++n;"), REFUSED),
    # Launch attributes.
    ("__launch_bounds__", kernel("", "", "__launch_bounds__(96, 3, 2)"), r"(?s)maxntid 96.*minnctapersm 3.*maxclusterrank 2"),
    ("__maxnreg__", kernel("", "", "__maxnreg__(40)"), r"\.maxnreg 40"),
    ("__cluster_dims__", kernel("", "", "__cluster_dims__(2, 3)"), r"reqnctapercluster 2, 3, 1"),
    ("__block_size__", kernel("", "", "__block_size__((64, 2, 1))") + "void f() { k<<<4>>>(0); }",
     r"(?s)(?=.*blocksareclusters)(?=.*reqntid 64, 2, 1).*reqnctapercluster 1, 1, 1"),
    ("__block_size__ with clusters", kernel("", "", "__block_size__((64, 1, 1), (2, 1, 1))"),
     r"(?s)(?=.*blocksareclusters)(?=.*reqntid 64, 1, 1).*reqnctapercluster 2, 1, 1"),
    ("__local_maxnreg__", *calls("__device__ __noinline__ __local_maxnreg__(32)", HANDED_OVER)),
    ("nv_abi", *calls("#pragma nv_abi preserve_n_data(16)\n__device__ __noinline__", HANDED_OVER), "-rdc=true"),
    ("launch from a kernel", kernel("c<<<1, 1>>>();", "__global__ void c() {}"), r"[lL]aunchDevice", "-rdc=true"),
    ("32 KiB of parameters", "struct S { int a[8000]; }; __global__ void k(S s, int *p) { *p = s.a[7999]; }", r"\[32000\]"),
    # Built-in variables and functions.
    ("warpSize", kernel("*p = warpSize;"), r"WARP_SZ|, 32;"),
    ("gridDim", kernel("*p = gridDim.z + blockIdx.y + blockDim.x + threadIdx.z;"), r"%nctaid\.z"),
    ("vector types", *stores(3216, "sizeof(double4_32a) * 100 + alignof(longlong2)")),
    ("dim3", *stores(71, "dim3(7).x * 10 + dim3(7).z")),
    ("__threadfence_block", kernel("__threadfence_block();"), r"(membar|fence\.sc)\.cta"),
    ("__threadfence", kernel("__threadfence();"), r"membar\.gl|fence\.sc\.gpu"),
    ("__threadfence_system", kernel("__threadfence_system();"), r"(membar|fence\.sc)\.sys"),
    ("__syncthreads_count", kernel("*p = __syncthreads_count(*p);"), r"red\.popc"),
    ("__syncwarp", kernel("__syncwarp();"), r"bar\.warp\.sync"),
    ("textures", kernel(f"*p = tex2DLod<int>({TEXTURE}, 1, 2, 3);"), r"tex\.level\.2d"),
    ("surfaces", kernel(f"surf2DLayeredwrite(1, {TEXTURE}, 4, 2, 3);"), r"sust\.b\.a2d"),
    ("__ldg", kernel("*p = __ldg(p + 1);"), r"ld\.global\.nc"),
    ("cache hints", kernel("__stwt(p, __ldlu(p + 1));"), r"(?s)ld\.global\.lu.*st\.global\.wt"),
    ("clock64", kernel("*p = clock64() - clock();"), r"%clock64"),
    ("atomicAdd_system", kernel("p[1] = atomicAdd_system(p, 1);"), r"atom.*\.sys"),
    ("atomicAdd of float4", kernel("atomicAdd((float4 *)p, float4{});"), r"\.v4\.f32"),
    ("__nv_atomic", kernel("p[1] = __nv_atomic_fetch_or(p, 1, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK);"), r"atom(?=.*acquire).*cta"),
    ("__nv_atomic_thread_fence", kernel("__nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_CLUSTER);"), r"fence\.sc\.cluster"),
    ("__isShared", "__device__ int f(void *p) { return __isShared(p); }", r"isspacep\.shared", "-rdc=true"),
    ("__isGridConstant", "__device__ int f(void *p) { return __isGridConstant(p); }", r"isspacep\.param", "-rdc=true"),
    ("__cvta_generic_to_shared", kernel("*p = __cvta_generic_to_shared(*(void **)p);"), r"cvta\.to\.shared"),
    ("alloca", kernel("int *a = (int *)alloca(*p); a[p[1]] = 1; *p = a[p[2]];"), r"alloca\.u64"),
    ("__builtin_assume_aligned", kernel("int *a = (int *)__builtin_assume_aligned(p, 8); a[0] = a[1] = 1;"), r"st\.global\.(v2|[bu]64)"),
    ("__builtin_assume", *stores(7, "x > 0 ? 7 : x", setup="int x = *p; __builtin_assume(x > 0);")),
    ("__builtin_expect", kernel("if (__builtin_expect(*p, 0)) p[1] = 1;"), r"bra"),
    ("__builtin_unreachable", *stores(7, "7", setup="if (*p) __builtin_unreachable();")),
    ("votes", kernel("*p = __ballot_sync(__activemask(), *p);"), r"vote\.sync\.ballot"),
    ("match", kernel("*p = __match_any_sync(~0, *p);"), r"match\.any\.sync"),
    ("reductions", kernel("*p = __reduce_max_sync(~0, *p);"), r"redux\.sync\.max\.s32"),
    ("shuffles", kernel("*p = __shfl_xor_sync(~0, *p, 1);"), r"shfl\.sync\.bfly"),
    ("__nanosleep", kernel("__nanosleep(*p);"), r"nanosleep"),
    ("DPX", kernel("*p = __vimax_s16x2_relu(p[0], p[1]);"), r"max\.(s16x2\.relu|relu\.s16x2)"),
    ("__prof_trigger", kernel("__prof_trigger(3);"), r"pmevent\s+3"),
    ("assert", kernel("assert(*p);"), r"__assertfail"),
    ("__trap", kernel("__trap();"), r"trap;"),
    ("__brkpt", kernel("__brkpt();"), r"brkpt;"),
    ("printf", kernel('printf("%d", *p);', "#include <cstdio>"), r"vprintf"),
    ("malloc", kernel("*(void **)p = malloc(*p);"), r"malloc"),
    ("__nv_aligned_device_malloc", kernel("*(void **)p = __nv_aligned_device_malloc(*p, 64);"), r"aligned_malloc"),
    ("new and delete", kernel("delete[] *(int **)p; *(int **)p = new int[4];"), r"(?s)call.*free.*call.*malloc"),
    ("grid dependencies", kernel("cudaTriggerProgrammaticLaunchCompletion(); cudaGridDependencySynchronize();"), r"griddepcontrol\.wait"),
    ("clusters", kernel("cg::this_cluster().sync();", GROUPS), r"barrier\.cluster\.wait"),
    ("#pragma unroll", kernel("_Pragma(\"unroll\") for (int i = 0; i < 200; ++i) p[i] = atomicAdd(p, 1);"), r"\+796\]"),
    ("#pragma unroll 1", kernel("_Pragma(\"unroll 1\") for (int i = 0; i < 4; ++i) p[i] = atomicAdd(p, 1);"), r"nounroll"),
    ("enable_smem_spilling", kernel(r'asm volatile(".pragma \"enable_smem_spilling\";");'), r"enable_smem_spilling"),
    ("__nv_pure__", kernel("*p = f(1) - f(1);", "__device__ int f(int) __nv_pure__;"), ONE_CALL, "-rdc=true"),
    ("const attribute", kernel("*p = f(1) - f(1);", "__device__ __attribute__((const)) int f(int);"), ONE_CALL, "-rdc=true"),
    ("__CUDA_ARCH_LIST__", *stores(900, "(__CUDA_ARCH_LIST__)")),
    # The language.
    ("virtual functions", kernel("*p = (*(B **)p)->f();", "struct B { __device__ virtual int f(); };"), r"callprototype"),
    ("function pointers", kernel("*p = (*(int (**)())p)();"), r"callprototype"),
    ("recursion", kernel("*p = f(*p);", "__device__ int f(int n) { return n < 2 ? n : f(n - 1) * f(n - 2); }"), r"\bcall"),
    ("exceptions", kernel("throw 1;"), REFUSED),
    ("try", kernel("try { *p = 1; } catch (...) {}"), REFUSED),
    ("typeid", kernel("*p = *typeid(**(B **)p).name();", "#include <typeinfo>\nstruct B { __device__ virtual int f(); };"), REFUSED),
    ("dynamic_cast", kernel("*p = !dynamic_cast<D *>(*(B **)p);", "struct B { __device__ virtual void f() {} }; struct D : B {};"), REFUSED),
    ("__int128", kernel("*(__int128 *)p *= 3;"), r"mul\.hi|mad\.hi"),
    ("__float128", kernel("*(__float128 *)p *= 3;"), HANDED_OVER, "-arch=sm_100"),
    ("bit-fields and unions", *stores(5, "u.s.b", "union U { unsigned w; struct { unsigned a : 4, b : 4; } s; };", "U u{0x53};")),
    ("constant of the host", *stores(7, "c", "const int c = 7;")),
    ("variable of the host", kernel("*p = h;", "int h;"), REFUSED),
    ("initializer_list", *stores(3, "std::initializer_list<int>{4, 5, 6}.size()", "#include <initializer_list>")),
    ("std::move", *stores(7, "std::forward<int>(std::move(x))", "#include <utility>", "int x = 7;")),
    ("variadic kernel template", "template <class... T> __global__ void k(int *p, T... a) { *p = (a + ...); }\n"
     "void f() { k<<<1, 1>>>(0, 1, 2.f); }", r"k.*_param_2"),
    ("variable template", kernel("*p = v<int>;", "template <class T> __device__ T v = 7;"), r"\.global .* = 7;"),
    ("deduced result", *stores(7, "f()", "__device__ auto f() { return 7; }")),
    ("inline variable", kernel("*p = v;", "inline __device__ int v = 7;"), r"\.weak \.global .* = 7;", "-rdc=true"),
    ("structured bindings", *stores(7, "b", "struct P { int a, b; };", "auto [a, b] = P{1, 7};")),
    ("generic lambda", *stores(7, "[](auto x) { return x + 1; }(6)")),
    ("extended lambda", "template <class F> __global__ void k(F f) { f(); }\n"
     "struct S { int *p; void f() { k<<<1, 1>>>([*this] __device__ { *p = 7; }); } };", r", 7;", "--extended-lambda"),
    ("three-way comparison", *stores(1, "S{1} < S{2}", "#include <compare>\nstruct S { int v; auto operator<=>(const S &) const = default; };"),
     "-std=c++20", "--expt-relaxed-constexpr"),
    ("consteval of the host", *stores(7, "f()", "consteval int f() { return 7; }"), "-std=c++20"),
    ("concepts", *stores(7, "f(7)", "template <class T> requires(sizeof(T) == 4) __device__ T f(T x) { return x; }"), "-std=c++20"),
    ("coroutines", kernel("f();", "#include <coroutine>\nstruct R { struct promise_type { __device__ R get_return_object(); "
     "__device__ std::suspend_never initial_suspend(), final_suspend() noexcept; __device__ void unhandled_exception(), return_void(); }; };\n"
     "__device__ R f() { co_return; }"), REFUSED, "-std=c++20"),
]
# fmt: on


def check(job):
    compiler, (name, source, wanted, *flags) = job
    target = next((flag[6:] for flag in flags if flag.startswith("-arch=")), "sm_90")
    flags = [flag for flag in flags if not flag.startswith("-arch=")]
    source = "#include <cassert>\n" + source
    result = tools.compile_text(compiler, source, target, "-w", *flags, check=False)
    # With nothing handed over, such a file is an error at its line.
    if wanted == REFUSED or (wanted == HANDED_OVER and compiler != "nvcc"):
        is_right = result.returncode in (1, 2) and re.search(r"input\.cu[:(]\d+", result.stderr)
    else:
        is_right = not result.returncode and (
            wanted == HANDED_OVER or re.search(wanted, result.stdout)
        )
        is_right = (
            is_right
            and not tools.assemble(
                result.stdout, target, *["-c"] * ("-rdc=true" in flags), check=False
            ).returncode
        )
    return None if is_right else f"{compiler}, {name}: {result.stderr[:300]}"


compilers = ["ptxlower-nvcc", "nvcc"][: 1 + tools.IS_EXHAUSTIVE]
jobs = [(compiler, feature) for compiler in compilers for feature in FEATURES]
tools.finish(list(filter(None, tools.in_parallel(check, jobs))), f"{len(FEATURES)} features")
