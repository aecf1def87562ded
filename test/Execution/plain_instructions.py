"""The builtins for bits, carries, hinted accesses, reductions and named barriers give the ISA's results."""
# RUN: %on-each-device %python %s

import random
import struct

import gpu

import tools

WORD = 0xFFFFFFFF


def signed(value):
    return value - (value >> 31 << 32)


def clamped(value, least, bits):
    return min(max(signed(value), least), least + (1 << bits) - 1) % (1 << bits)


def field(a, b, c):
    return a >> b % 32 & (1 << c % 32) - 1


# What `r` is after the statements, which can use the words a, b and c, `in` and `own`.
CASES = {
    "r = __nvvm_lop3_b32(a, b, c, (0xf0 & 0xcc) ^ 0xaa)": lambda a, b, c: a & b ^ c,
    "r = __nvvm_bfind_u32(a)": lambda a, b, c: a.bit_length() - 1,
    "r = __nvvm_bfind_shiftamt_u64(a | 1)": lambda a, b, c: 64 - (a | 1).bit_length(),
    "r = __nvvm_bfe_u32(a, b % 32, c % 32)": field,
    "r = __nvvm_bfi_b32(a, b, 8, 4)": lambda a, b, c: b & ~0xF00 | a % 16 << 8,
    "r = __nvvm_bmsk_wrap_b32(a, b)": lambda a, b, c: (1 << b % 32) - 1 << a % 32,
    "r = __nvvm_szext_wrap_s32(a, 8)": lambda a, b, c: signed(a % 256 << 24) >> 24,
    "r = __nvvm_shl_b32(a, b)": lambda a, b, c: a << min(b, 32),
    "r = __nvvm_shr_s16(a, b)": lambda a, b, c: signed(a % 65536 << 16) >> 16 + min(b, 32),
    "r = __nvvm_cnot_b16(a)": lambda a, b, c: a % 65536 == 0,
    "r = __nvvm_prmt_b32_f4e(a, b, c)": lambda a, b, c: (b << 32 | a) >> c % 4 * 8,
    "r = __nvvm_mad24_lo_u32(a, b, c)": lambda a, b, c: a % 2**24 * (b % 2**24) + c,
    "r = __nvvm_set_u32_s32(a, b, 2)": lambda a, b, c: -(signed(a) < signed(b)),
    "r = __nvvm_slct_b32_s32(a, b, c)": lambda a, b, c: b if c >> 31 else a,
    "r = __nvvm_testp_f32(__uint_as_float(a), 0)": lambda a, b, c: a >> 23 & 255 != 255,
    "r = __nvvm_cvt_pack_sat_s16_s32(a, b)": lambda a, b, c: clamped(a, -32768, 16) << 16 | clamped(b, -32768, 16),
    "r = __nvvm_cvt_pack_sat_u4_s32_b32(a, b, c)": lambda a, b, c: c << 8 | clamped(a, 0, 4) << 4 | clamped(b, 0, 4),
    "r = __nvvm_vabsdiff4_u32(a, b, c, 1)": lambda a, b, c: c + sum(abs((a >> i) % 256 - (b >> i) % 256) for i in (0, 8, 16, 24)),
    # An unused result still sets the carry.
    "__nvvm_add_cc_u32(a, b); r = __nvvm_addc_u32(c, 0)": lambda a, b, c: c + (a + b >> 32),
    "__nvvm_sub_cc_u32(a, b); r = __nvvm_subc_u32(c, 0)": lambda a, b, c: c - (a < b),
    "__nvvm_mad_lo_cc_u32(a, b, c); r = __nvvm_madc_hi_u32(a, b, 0)": lambda a, b, c: a * b + c >> 32,
    "r = __nvvm_ld_global_nc_b8((char *)in + 1, 3, 128)": lambda a, b, c: a >> 8 & 255,
    "unsigned v[4]; __nvvm_ld_global_v4_b32_cache_hint(v, in, policy, 0, 0); r = v[2] - v[1]": lambda a, b, c: c - b,
    # Hinted accesses stay in order with plain ones.
    "*own = a; r = __nvvm_ld_global_b32(own, 5, 0); *own = b; r -= __nvvm_ld_global_b32(own, 5, 0)": lambda a, b, c: a - b,
    "*own = a; __nvvm_st_global_b8_cache_hint(own, b, policy, 4); r = *own": lambda a, b, c: a & ~255 | b & 255,
    "*own = a; __nvvm_red_global_min_s32(own, b, 0, 3); r = *own": lambda a, b, c: min(signed(a), signed(b)),
    "*near = a; __nvvm_red_shared_xor_b32(near, b, 3, 1); r = *near": lambda a, b, c: a ^ b,
    "*near = c; __nvvm_cp_async_ca_shared_global_4_cache_hint(near, in, 2, policy, 64);"
    "__nvvm_cp_async_wait_all(); r = *near": lambda a, b, c: a & 0xFFFF,
    "__nvvm_prefetch_global_L2(in); r = __nvvm_bar_red_popc(1, 64, threadIdx.x < 40)": lambda a, b, c: 40,
    # The first warp does not wait for the second, which copies what the first wrote.
    "if (threadIdx.x < 32) { slots[threadIdx.x + 32] = in[128]; __nvvm_bar_arrive(2, 64); r = a; }"
    "else { __nvvm_bar_sync_cnt(2, 64); r = *near; }": lambda a, b, c: a,
}  # fmt: skip
KERNEL = """extern "C" __global__ void k{0}(const uint4 *all, unsigned *out) {{
  __shared__ unsigned slots[64];
  const unsigned *in = &all[threadIdx.x].x;
  unsigned a = in[0], b = in[1], c = in[2], r, *own = out + threadIdx.x, *near = slots + threadIdx.x;
  auto policy = __nvvm_createpolicy_fractional_b64(0.5f, 3, 0);
  {1};
  *own = r;
}}
"""
SOURCE = "".join(KERNEL.format(*case) for case in enumerate(CASES))

dice = random.Random(0)
EDGES = [0, 1, 7, 31, 32, 40, 0x8000, 0x7F800000, 0x80000000, WORD - 2, WORD]
rows = [[dice.choice([dice.choice(EDGES), dice.getrandbits(32)]) for _ in "abc"] for _ in range(64)]
inputs = b"".join(struct.pack("4I", *row, 0) for row in rows)

faults = []
for level in ("-O0", "-O3"):
    ptx = tools.compile_text("driver", SOURCE, "sm_80", level).stdout
    tools.assemble(ptx, "sm_80")
    module = gpu.Module(ptx)
    for index, (code, reference) in enumerate(CASES.items()):
        results = struct.unpack("64I", module.run(f"k{index}", inputs, bytes(256), threads=64)[1])
        faults += [
            f"{level} {code}: {result:#x} for {row}"
            for row, result in zip(rows, results)
            if result != reference(*row) & WORD
        ][:1]
tools.finish(faults, f"{len(CASES)} cases")
