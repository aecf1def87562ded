"""Where clang has a builtin, the types and the IR are clang's, but for its known faults."""
# RUN: %python %s

import re

import table

import tools

TARGET = "sm_100a"
FLAGS = ["-nocudainc", "-emit-llvm", "-O1"]
# Clang crashes on the first. It types the second's result wrongly, and crashes on a use.
NO_ORACLE = {"__nvvm_ex2_approx_d", "__nvvm_mapa_shared_cluster"}


def known_to_clang():
    probes = "".join(
        f"#if __has_builtin({builtin.name})\nhas {builtin.name}\n#endif\n"
        for builtin in table.BUILTINS
    )
    return set(
        re.findall(
            r"has (\w+)", tools.compile_text("clang", probes, TARGET, "-nocudainc", "-E").stdout
        )
    )


def as_atomicrmw(match):
    """Clang's scoped atomics are intrinsics."""
    operation, kind, scope, operands = match.groups()
    scope = 'syncscope("block") ' if scope == "cta" else ""
    if operation == "cas":
        return f"cmpxchg {operands} {scope}monotonic monotonic"
    operation = {"exch": "xchg", "inc": "uinc_wrap", "dec": "udec_wrap"}.get(
        operation, "fadd" if kind == "f" else operation
    )
    return f"atomicrmw {operation} {operands} {scope}monotonic"


def operations(body):
    """The operations that matter, each operand written as the expression that computes it."""
    body = re.sub(
        r"(?:tail )?call [\w ]+ @llvm\.nvvm\.atomic\.(\w+)\.gen\.(\w)\.(cta|sys)\S*?\((.*)\)",
        as_atomicrmw,
        body,
    )
    body = re.sub(
        r", !(?!invariant)[\w.]+ !\d+|(?<=invariant\.load) !\d+|\btail |\bnoundef | #\d+|\bnonnull |\bnuw |\binbounds |\bcontract | range\(.*?\)",
        "",
        body,
    )
    body = re.sub(r"(monotonic|seq_cst), align \d+", r"\1", body).replace("seq_cst", "monotonic")
    # Clang gives the doubles of a fragment only 4-byte alignment.
    body = re.sub(r"((?:load|store) double.*), align \d+", r"\1", body) if "wmma" in body else body
    values, found = {}, []
    for name, text in re.findall(r"^  (?:(%\d+) = )?(.*)$", body, re.MULTILINE):
        text = re.sub(r"%\d+", lambda use: values.get(use[0], use[0]), text)
        if name:
            # Clang's CAS intrinsic returns the old value itself.
            inner = re.fullmatch(r"extractvalue \{[^}]*\} (\(cmpxchg.*\)), 0", text)
            values[name] = inner[1] if inner else f"({text})"
        if re.match(r"store|call|atomicrmw|cmpxchg", text):
            found.append(text)
    return sorted(found)


def kernels(compiler, source, *flags):
    ir = tools.compile_text(compiler, source, TARGET, *FLAGS, *flags).stdout
    return dict(re.findall(r"^define .*? @(\w+)\(.*?\{\n(.*?)^\}", ir, re.MULTILINE | re.DOTALL))


# The mbarrier builtins use the .shared intrinsics, where clang uses generic ones.
known = {name for name in known_to_clang() - NO_ORACLE if "mbarrier" not in name}
calls = [
    call for builtin in table.BUILTINS if builtin.name in known for call in table.calls(builtin)
]
source = table.source(calls)
clangs = kernels("clang", source)
ours = kernels(
    "plugin", source, "-fplugin-arg-ptxlower-keep-ir", "-fplugin-arg-ptxlower-unscoped=system"
)

faults = []
for call in calls:
    wanted = operations(clangs[call.kernel])
    if re.search(r"_(cta|sys)_m(in|ax)_gen_u", call.builtin.name):
        # Clang compares these as signed.
        wanted = [text.replace("atomicrmw m", "atomicrmw um") for text in wanted]
    if not wanted or operations(ours[call.kernel]) != wanted:
        faults.append(
            f"{call.kernel}:\n  clang: {str(wanted)[:600]}\n  ours:  {str(operations(ours[call.kernel]))[:600]}"
        )
assert len(known) >= 368
tools.finish(faults, f"{len(known)} builtins, {len(calls)} calls compared")
