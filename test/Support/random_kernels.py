"""Writes seeded CUDA kernels that have no race, and no arithmetic that nvcc leaves undefined."""

import random

THREADS, BLOCKS, WORDS = 64, 2, 4
INTEGERS = [
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long long",
    "U64",
]
PRELUDE = """
inline __device__ unsigned load(const unsigned *p) { unsigned v; asm("ld.u32 %0, [%1];" : "=r"(v) : "l"(p)); return v; }
inline __device__ unsigned peek(unsigned at) { unsigned v; asm volatile("ld.shared.u32 %0, [%1];" : "=r"(v) : "r"(at) : "memory"); return v; }
typedef unsigned long long U64;
__device__ const U64 rows[4] = {0x0123456789abcdef, 0x8040201008040201, ~0ull, 0x1b3};
struct Mixed { char c; float f; short s[3]; U64 u; };
struct alignas(16) Quad { unsigned w[4]; };
struct alignas(8) Large { unsigned w[70]; };
struct Table { unsigned w[12]; };
__device__ inline unsigned lookUp(Table table, unsigned i) { return table.w[i % 12]; }
__device__ inline unsigned change(Table table, unsigned i, unsigned j) { table.w[i % 12] += j; return table.w[j % 12]; }
__device__ inline U64 mix(U64 h, U64 v) { return (h ^ v) * 0x100000001b3ull + (h >> 29); }
__device__ inline U64 bits(double x) { return x != x ? 1 : __double_as_longlong(x + 0.0); }
__device__ inline int toInt(double x) { return x > -2e9 && x < 2e9 ? (int)x : 7; }
__device__ inline Mixed turn(Mixed m, int k) { m.s[k % 3u] ^= m.c; m.f += m.s[1]; m.u = m.u * 3 + k; return m; }
__device__ __noinline__ Mixed apart(Mixed m, signed char c, double d) { m.c ^= c; m.u += toInt(d); return turn(m, c); }
__device__ inline void axpy(unsigned *__restrict__ y, const unsigned *__restrict__ x, unsigned a, int n) {
  for (int i = 0; i < n; ++i) y[i] += a * x[i];
}
struct Owner {
  unsigned *released, weight;
  __device__ Owner(unsigned *r, unsigned w) : released(r), weight(w) {}
  __device__ Owner(Owner &&o) : released(o.released), weight(o.weight) { o.released = nullptr; }
  __device__ ~Owner() { if (released) *released += weight; }
};
struct Cursor {
  unsigned w[4], slot, *at;
  __device__ Cursor(unsigned v) : w{v, 2, 3, 4}, slot(v % 4), at(w + slot) {}
  __device__ Cursor(const Cursor &o) : w{o.w[0], o.w[1] + 1, o.w[2], o.w[3]}, slot(o.slot), at(w + slot) {}
};
#define BY_VALUE(how, name) \\
  __device__ how Owner name##Pass(Owner o, bool keep) { if (keep) Owner mine((Owner &&)o); return o; } \\
  __device__ how unsigned name##Read(Cursor c, unsigned v) { return (*c.at + v) ^ c.w[1] * 3 ^ (c.at - c.w); }
BY_VALUE(inline, near)
BY_VALUE(__noinline__, far)
template <class T, int Bits> __device__ T mask() { return (T(1) << Bits) - 1; }
"""
# The last has a base below zero, once its constant is taken out.
SHARED_ADDRESSES = [
    "__cvta_generic_to_shared(tile + t / 2 + j)",
    "__cvta_generic_to_shared(tile) + (t / 4 * 4 + j) * 4",
    "(unsigned)__cvta_generic_to_shared(tile) + (j + 63 - t / 2 - 2) * 4",
]
VARIABLES = {
    "a": "int",
    "b": "unsigned",
    "c": "short",
    "d": "unsigned char",
    "e": "long long",
    "g": "U64",
}


class Kernel:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.counters = []

    def integer(self, depth=3):
        if depth == 0 or self.random.random() < 0.15:
            constant = self.pick(
                ["0", "1", "-1", "3", "31", "255", "65537", "0x7fffffff", "0x80000000u", "-7ll"]
            )
            return self.pick(
                [*VARIABLES, *VARIABLES, *self.counters, *self.counters, "t", f"({constant})"]
            )
        x, y, kind = self.integer(depth - 1), self.integer(depth - 1), self.pick(INTEGERS)
        word, signed = self.pick([("unsigned", "int"), ("U64", "long long")])
        shift = f"({y} & {31 if signed == 'int' else 63})"
        return self.pick([
            f"(({kind})(({word}){x} {self.pick('+-*')} ({word}){y}))",
            f"(({kind})(({word}){x} {self.pick('+-*')} ({word}){y}))",
            f"({x} {self.pick(['&', '|', '^', '<', '>=', '==', '!=', '&&', '||'])} {y})",
            f"(({word}){x} << {shift})",
            f"(({self.pick([word, signed])}){x} >> {shift})",
            f"(({word}){x} {self.pick('/%')} (({word}){y} | 1))",
            f"(({signed}){x} {self.pick('/%')} {self.pick(['3', '8', '-5', f'(int)(({y} & 1023) + 1)'])})",
            f"(({kind}){x})",
            f"({self.integer(depth - 1)} & 1 ? {x} : {y})",
            f"{self.pick(['min', 'max'])}(({signed}){x}, ({signed}){y})",
            f"{self.pick(['__popc', '__clz', '__brev', '__ffs', '__popcll', '__clzll'])}({x})",
            f"{self.pick(['__umulhi', '__mulhi', '__umul64hi', '__hadd', '__vabsdiffu4', '__vadd2'])}({x}, {y})",
            f"{self.pick(['__byte_perm', '__funnelshift_l', '__funnelshift_rc', '__usad'])}({x}, {y}, {self.integer(0)} & 0x7777)",
            self.edge(x, y),
            f"array[{x} & 7]",
            f"((unsigned)(unsigned short){x} << 16 | (unsigned short){y})",
            f"in[{x} & 255]",
            self.pick([f"lookUp(table, {x})", f"change(table, {x}, {y})"]),
            f"toInt({self.real(depth - 1)})",
            f"({self.real(depth - 1)} {self.pick(['<', '>=', '!='])} {self.real(0)})",
            self.pick(["m.c", "m.u", f"m.s[(unsigned){x} % 3]"]),
        ])  # fmt: skip

    def initializer(self):
        """Never a constant, since there alone nvcc makes 0 of a float that is out of range."""
        return f"({self.integer(1)} ^ t)"

    def edge(self, x, y):
        """Values at which C++ or LLVM gives up, and a GPU does not."""
        number = self.pick(
            ["3e9f", "-3e9", "1e30f", "-1.f", "256.f", "65536.5", "HUGE_VALF", "1e19"]
        )
        word, bits = self.pick([("unsigned", 32), ("U64", 64)])
        count = f"((U64){y} & {self.pick(['127', '0x10000001f'])})"
        return self.pick([
            f"(({self.pick(INTEGERS)}){number})",
            f"({x} & mask<{word}, {self.pick([1, bits - 1, bits])}>())",
            f"({count} < {bits} ? ({word}){x} {self.pick(['<<', '>>'])} {count} : 0)",
            f"((long long)(int)(({x} ? ~0u : 0u) << 31))",
            f"((U64)((int)in[{x} & 255] * {self.pick(['73856093', '19349663', '-1640531535'])}) % 1000003)",
        ])  # fmt: skip

    def by_value(self):
        """Classes that know their own address, or count their destructions."""
        x, y, how = self.integer(1), self.integer(1), self.pick(["near", "far"])
        return self.pick([
            f"{{ unsigned r = 0; {{ Owner o = {how}Pass(Owner(&r, {x}), {y} & 1); h = mix(h, !o.released); }} b += r; }}",
            f"{{ Cursor k({x}); h = mix(h, {how}Read(k, {y})); h = mix(h, *k.at); }}",
        ])  # fmt: skip

    def lane_test(self):
        """A loop with a test that does not change, and may differ between lanes."""
        tests = ["t == 0", "t & 1", "t < n", "n & 2", "in[t] & 4", "in[n] & 4", "blockIdx.x"]
        test = self.pick([" && ", " || "]).join(
            f"({one})" for one in self.random.sample(tests, self.pick([1, 1, 2]))
        )
        use = self.pick(["mine[3] += in[j];", "array[j & 7] ^= b;", "g = g * 3 + j;"])
        return f"for (int j = 0; j < n; ++j) {{ if ({test}) {use} b = b * 5 + in[j + t]; }}"

    def real(self, depth=2):
        if depth == 0:
            return self.pick(["x", "y", "m.f", "0.5f", "(-3.25)", "1e-3f"])
        x, y = self.real(depth - 1), self.real(depth - 1)
        return self.pick([
            f"({x} {self.pick('+-*/')} {y})",
            f"({x} {self.pick('+-*')} {y})",
            f"(({self.pick(['float', 'double'])}){self.pick([x, self.integer(depth - 1)])})",
            f"{self.pick(['fabsf', 'floorf', 'rintf', 'truncf', 'sqrtf', 'sqrt', 'ceil'])}((double){x})",
            f"{self.pick(['fminf', 'fmaxf'])}({x}, {y})",
            f"fmaf({x}, {y}, {self.real(0)})",
        ])  # fmt: skip

    def loop(self, depth, uniform):
        i = f"i{len(self.counters)}"
        stays = uniform and self.random.random() < 0.6
        of_block = ["n", "n / 2", "4", "9", "(n + (int)blockIdx.x)", "(int)(in[blockIdx.x] % 11)"]
        bound = self.pick(of_block) if stays else f"(int)({self.integer(1)} & 7)"
        head = self.pick([
            f"for (int {i} = 0; {i} < {bound}; ++{i})",
            f"for (int {i} = {bound}; {i} > 0; --{i})",
            f"for (int {i} = -2; {i} <= {bound}; {i} += 3)",
            f"for (unsigned {i} = 1; {i} < 2u * {bound}; {i} *= 2)",
            f"for (long {i} = {bound}; {i}--;)",
        ])  # fmt: skip
        self.counters.append(i)
        leave = (
            ""
            if stays
            else self.pick(["", f"if ({self.integer(1)} & 2) {self.pick(['break', 'continue'])};"])
        )
        body = self.block(depth - 1, stays) + leave + self.block(0, False)
        self.counters.pop()
        counts = ("", 1, 2, 3, 4)
        pragma = self.pick(["", "", "", *(f"\n#pragma unroll {count}\n" for count in counts)])
        # The body may change the bound's variables, so a count ends the loop in any case.
        return f"{pragma}{head} {{ {'' if stays else 'if (++fuel > 200) break;'} {body} }}"

    def walk(self):
        """A short loop over memory, with an index that may start below zero or wrap around."""
        kind = self.pick(["int", "int", "unsigned", "long", "unsigned char", "short"])
        first = self.pick(["0", "t", "t & 3", "n", f"{self.initializer()} & 15"])
        step = self.pick(
            ["1", "1", "2", "3", "blockDim.x / 8", "n + 1", f"({self.integer(0)} & 3) + 1"]
        )
        last = self.pick(["n", "n * 6", "64", "8", "t"])
        test = f"j {self.pick(['<', '<', '<='])} {last}"
        place = self.pick([
            "in[j]", "in[j + t]", "in[3 * j + n]", "in[200 - j]", "(in + 100)[(int)j - 90]", "in[j * (n & 3)]",
            "in[(unsigned char)(j + 250)]", "in[(unsigned)j + 0xfffffff8u + 8u]", "in[(j << 1) | 1]", "array[j & 7]",
            "load(in + j + 7)", "__ldcs(in + j + t)", "load(in + 100 + ((int)j - 90))",
            "array[j]" if last == "8" and "<=" not in test else "table.w[j % 12]",
        ])  # fmt: skip
        leave = self.pick(["", "", "", f"if ({place} % 5 == 0) break;"])
        use = self.pick(
            [f"b = b * 3 + {place};", f"mine[3] += {place} ^ in[j + 1];", f"g += {place} * (U64)j;"]
        )
        return f"for ({kind} j = {first}; {test}; j += {step}) {{ {use} {leave} }}"

    def copy(self):
        """Whole structs that are selected, copied or cleared, and pointers that go through memory."""
        x, y = self.integer(1), self.integer(1)
        pointers = ", ".join(
            self.random.sample(
                [
                    "(unsigned *)(mine + 2)",
                    "(unsigned *)(mine + 3)",
                    "(unsigned *)mine + 3",
                    "array",
                    "&b",
                ],
                2,
            )
        )
        return self.pick([
            f"{{ Quad own = {{{{b, 2}}}}; Quad q = {x} & 1 ? ((const Quad *)in)[t] : own; h = mix(h, q.w[0] + q.w[{self.pick(['3', f'{y} & 3'])}]); }}",
            f"{{ Large l = {self.pick(['{}', '((const Large *)in)[t % 3]'])}; l.w[{x} & 63] += 1; Large k = l; k.w[t] ^= b; h = mix(h, k.w[69 - ({y} & 63)] + l.w[t]); }}",
            f"{{ unsigned *volatile places[2] = {{{pointers}}}; *places[{x} & 1] += {y}; }}",
        ])  # fmt: skip

    def crowd(self):
        """Many cheap values that outlive a loop or a jump table, which changes their sources."""
        steps = [f"(U64){self.initializer()}"]
        for number in range(self.pick([12, 20, 32])):
            step = self.pick(
                ["{} + {}", "(unsigned){} * {}u", "{} >> {}", "{} ^ ~0u << {}", "(short){} - {}"]
            )
            steps.append(step.format(f"v{self.pick([0, 0, number // 2, number])}", number % 31))
        names = [f"v{number}" for number in range(len(steps))]
        declare = " ".join(f"auto {name} = {step};" for name, step in zip(names, steps))
        use = [
            " ".join(f"h = mix(h, {name});" for name in self.random.sample(names, len(names)))
            for _ in "12"
        ]
        cases = "".join(
            f"case {n}: g = mix(g, {self.pick(names)}); b += in[{n}]; break;" for n in range(7)
        )
        between = self.pick(
            [self.walk(), self.lane_test(), f"switch ({self.pick(names)} & 7) {{ {cases} }}"]
        )
        return f"for (int k = 0; k < {self.pick(['1', 'n & 3'])}; ++k) {{ {declare} {use[0]} {between} {use[1]} }}"  # fmt: skip

    def row(self):
        """Neighbouring parts of a table, from a place of any alignment."""
        kind = self.pick(["unsigned char", "unsigned short"])
        start = f"(const {kind} *)rows + ({self.integer(1)} & 1) * {self.pick('12348')} + {self.pick('0014')}"
        return f"for (int j = 0; j < 4; ++j) h = mix(h, ({start})[j]);"

    def product(self):
        """Factors that are widened before a loop, with or without their signs."""
        casts = ["(int){}", "(unsigned){}", "(int)({} & 0x7fffffff)"]
        first, second = (self.pick(casts).format(self.initializer()) for _ in "12")
        other = self.pick(
            ["v", "j", "-j", "(int)in[j]", "in[j]", "12", "-0x80000000ll", "(1ll << 32)"]
        )
        use = f"if (in[j] & 1) h = mix(h, u * {other}); else g += v << {self.pick([3, 31, 33])};"
        return f"{{ long long u = {first}, v = {second}; for (int j = 0; j < n; ++j) {use} }}"

    def together(self):
        """A statement that all threads of the block must reach."""
        value, target = self.integer(2), self.pick(list(VARIABLES))
        return self.pick([
            f"tile[t] = {value}; __syncthreads(); {target} = tile[{self.integer(1)} & 63]; __syncthreads();",
            f"tile[t] = {value}; __syncthreads(); for (int j = 0; j < 64; j += {self.pick('1248')}) b = b * 3 + tile[j]; __syncthreads();",
            f"tile[t] = {value}; __syncthreads(); for (int j = 0; j < 3; ++j) {target} += peek({self.pick(SHARED_ADDRESSES)}); __syncthreads();",
            f"tile[t] = 0; __syncthreads(); atomic{self.pick(['Add', 'Max', 'Xor', 'Or'])}(&tile[t & 3], (unsigned){value});"
            f" __syncthreads(); {target} = tile[t & 3]; __syncthreads();",
            f"{target} = __shfl{self.pick(['', '_up', '_down', '_xor'])}_sync(~0u, ({self.pick(['int', 'U64'])}){value}, {self.pick('1357')}, {self.pick(['8', '32'])});",
            f"{target} = __{self.pick(['ballot', 'any', 'all', 'match_any', 'reduce_add'])}_sync(~0u, (unsigned){value} & 5);",
            f"{target} = __syncthreads_{self.pick(['count', 'and', 'or'])}({value} & 1);",
        ])  # fmt: skip

    def statement(self, depth, uniform):
        chance = self.random.random()
        if depth and chance < 0.25:
            return self.loop(depth, uniform)
        if depth and chance < 0.35:
            return f"if ({self.integer(2)} & 1) {{ {self.block(depth - 1, False)} }} else {{ {self.block(depth - 1, False)} }}"
        if depth and chance < 0.4:
            cases = "".join(
                f"case {n}: {{ {self.block(0, False)} }} {self.pick(['break;', ''])}"
                for n in range(4)
            )
            return f"switch ({self.integer(1)} & 7) {{ {cases} }}"
        if uniform and chance < 0.6:
            return self.together()
        if chance > 0.8:
            shapes = [self.walk, self.walk, self.copy, self.by_value, self.lane_test]
            return self.pick([*shapes, self.crowd, self.row, self.product])()
        value, index = self.integer(), self.integer(1)
        return self.pick([
            *[f"{self.pick(list(VARIABLES))} {self.pick(['=', '^='])} {value};"] * 4,
            f"h = mix(h, {value});",
            f"{self.pick('xy')} = {self.real()};",
            f"array[{index} & 7] = {value};",
            f"(({self.pick(['unsigned char', 'short', 'U64'])} *)array)[{index} & 3] = {value};",
            f"*(float *)&array[{index} & 7] = (short){value}; b ^= array[{self.integer(0)} & 7];",
            f"axpy(array, {self.pick(['in + t', 'array + 4'])}, {value}, {index} & 3);",
            f"table.w[{self.pick(['2', '11', f'{index} & 7'])}] += {value}; h = mix(h, table.w[2] + table.w[{self.pick(['5', 't % 12'])}]);",
            f"m = turn(m, {value});",
            f"m = apart(m, {value}, {self.real(1)});",
            f"mine[1 + ({index} & 1)] += {value}; g ^= mine[1];",
            f"atomic{self.pick(['Add(total', 'Max(total + 1', 'Xor(total + 2'])}, (unsigned){value});",
        ])  # fmt: skip

    def block(self, depth, uniform):
        return "\n".join(self.statement(depth, uniform) for _ in range(self.random.randint(1, 2)))


def kernel(seed):
    """Takes 256 random words, WORDS zeroed U64 for each thread, three zeroed words, a count, and a Table."""
    writer = Kernel(seed)
    variables = " ".join(
        f"{kind} {name} = in[t + {i}] * (U64)in[i0];".replace("i0", str(i))
        for i, (name, kind) in enumerate(VARIABLES.items())
    )
    body = "\n".join(writer.statement(2, True) for _ in range(6))
    results = "".join(
        f"h = mix(h, {value}); "
        for value in [*VARIABLES, "bits(x)", "bits(y)", "bits(m.f)", "m.u", "m.c", "m.s[0]"]
    )
    on_input, on_output = (writer.pick(["", "__restrict__"]) for _ in range(2))
    return f"""
extern "C" __global__ void k{seed}(const void *raw, U64 *{on_output} out, unsigned *{on_output} total, int n, Table table) {{
  const unsigned *{on_input} in = (const unsigned *)raw;
  __shared__ unsigned tile[{THREADS}];
  int t = threadIdx.x, fuel = 0;
  U64 h = 0, *mine = out + (blockIdx.x * {THREADS} + t) * {WORDS};
  {variables}
  float x = a % 1000 / 8.f; double y = c / 3.0;
  alignas(8) unsigned array[8] = {{b, 1, 2, 3}};
  Mixed m = {{(char)d, x, {{c, 2, 3}}, g}};
{body}
  for (unsigned v : array) h = mix(h, v);
  {results}*mine = h;
  if (h & 1) asm volatile("exit;");
  *mine += b;
}}
"""
