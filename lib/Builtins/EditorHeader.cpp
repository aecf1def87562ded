//===- EditorHeader.cpp - Declarations for tools without the plugin -------===//

#include "Builtins/Describe.h"
#include "Builtins/Legality.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringRef Opening =
    R"(// ptxlower's builtins, for clangd and other tools that cannot load the plugin.
// `ptxlower --print-declarations` writes this file.

#pragma once
#if defined(__CUDA__) && !defined(__PTXLOWER__)
// This is no system header, since clang would not complete its reserved names.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"

// Clang skips the part of CUDA's headers that has these.
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE,
       __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER,
       __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };

template <class T, int N> using __vec = T __attribute__((ext_vector_type(N)));
template <class T, int N> using __gccvec = T __attribute__((vector_size(N * sizeof(T))));
#define __PTXLOWER_REQUIRE(condition, message) \
  __attribute__((diagnose_if(!(condition), message, "error")))

extern "C" {
)";

/// The reference's spellings, without names that a program might use.
static std::string inCXX(StringRef Text) {
  static constexpr std::pair<StringRef, StringRef> Words[] = {
      {"vec<", "__vec<"},
      {"gcc__vec<", "__gccvec<"},
      {"GLOBAL", "__attribute__((address_space(1)))"},
      {"SHARED", "__attribute__((address_space(3)))"}};
  std::string Result = Text.str();
  for (auto [From, To] : Words)
    Result = join(split(Result, From), To);
  return Result;
}

static std::string legality(const Operand &Op) {
  if (!Op.Choices.empty())
    return join(
        map_to_vector(Op.Choices,
                      [&](const Choice &C) {
                        return formatv("{0} == {1}", Op.Name, C.Value).str();
                      }),
        " || ");
  auto [Min, Max, Step, IsPowerOfTwo] = Op.Legal;
  if (!Step)
    return "";
  return formatv("{0} >= {1} && {0} <= {2}", Op.Name, Min, Max).str() +
         (IsPowerOfTwo ? formatv(" && !({0} & ({0} - 1))", Op.Name).str()
          : Step > 1   ? formatv(" && {0} % {1} == 0", Op.Name, Step).str()
                       : "");
}

static bool isHalf(const ValueType &T) { return T.Spelling == "__fp16"; }

static void declare(const Builtin &B, raw_ostream &OS) {
  std::string Explanation;
  raw_string_ostream Text(Explanation);
  explainBuiltin(B, Text);
  OS << '\n';
  for (StringRef Line :
       split(StringRef(Explanation).split('\n').second.rtrim(), '\n'))
    OS << "/// " << Line.ltrim() << "\n///\n";

  // Clang declares an optional operand as an ellipsis, and this has to agree.
  ArrayRef<Operand> Fixed = B.Operands.drop_back(B.hasOptionalOperand());
  std::string Declaration = inCXX(B.Result.Spelling) + ' ' + B.Name.str() +
                            '(' +
                            inCXX(join(map_to_vector(Fixed, parameter), ", ")) +
                            (B.hasOptionalOperand() ? ", ...)" : ")");
  // Only a builtin can take or return __fp16, so this is an overload.
  if (isHalf(B.Result) ||
      any_of(Fixed, [](const Operand &Op) { return isHalf(Op.Type); })) {
    OS << "extern \"C++\" ";
    Declaration = join(split(Declaration, "__fp16"), "float");
  }
  OS << "__attribute__((device)) " << Declaration;
  for (const Operand &Op : Fixed)
    if (std::string Condition = legality(Op); !Condition.empty())
      OS << "\n  __PTXLOWER_REQUIRE(" << Condition << ", \"" << Op.Name
         << " must be " << describeLegalValues(Op) << "\")";
  OS << ";\n";
}

void printEditorHeader(raw_ostream &OS) {
  OS << Opening;
  for (const Builtin &B : builtins())
    declare(B, OS);
  OS << "\n} // extern \"C\"\n\n#undef __PTXLOWER_REQUIRE\n#pragma clang "
        "diagnostic pop\n#endif\n";
}

} // namespace ptxlower
