//===- Module.h - A parsed PTX module -------------------------------------===//

#ifndef PTXLOWER_PTXSIM_MODULE_H
#define PTXLOWER_PTXSIM_MODULE_H

#include "Types.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <functional>

namespace ptxsim {

struct Thread;
using Action = std::function<void(Thread &)>;

/// Each register has two slots, so that any can hold 128 bits. A frame's first
/// two are a constant zero, and the sink `_`.
enum : uint8_t { ZeroRegister = 0, SinkRegister = 2, FirstRegister = 4 };

/// Its value is that of the register plus the constant. The addresses of most
/// variables, and the special registers, are in registers that a call fills.
struct Value {
  uint32_t Register = ZeroRegister;
  bool IsNegated = false;
  uint64_t Constant = 0;
};

struct Operand : Value {
  enum Form : uint8_t { Plain, Address, List, Name };
  Form Is = Plain;
  bool IsPredicate = false;
  /// For a floating-point literal, 32 or 64.
  unsigned FloatBits = 0;
  /// The state space of a variable that is named.
  Space Home = Space::Generic;
  /// The size of such a variable.
  uint64_t Bytes = 0;
  /// Of {a, b}, (a, b) or a|b, and the coordinates in [map, {x, y}].
  std::vector<Operand> Elements;
  /// A label or a function.
  std::string Text;
};

struct Instruction {
  /// "ld.global.f32" is {"ld", "global", "f32"}.
  std::vector<std::string> Words;
  std::vector<Operand> Operands;
  std::optional<Value> Guard;
  unsigned Line = 0;
  /// The blocks around it, innermost last, for looking up labels.
  std::vector<unsigned> Scopes;
  /// Set when it first runs.
  Action Run;
  /// If there are any, these run in its place.
  std::vector<Instruction> Steps = {};
  /// For keeping lanes together; 0 until that is needed.
  unsigned Rank = 0;
};

struct Variable {
  std::string Name;
  Space Home = Space::Global;
  uint64_t Bytes = 0;
  uint64_t Alignment = 1;
  /// In memory, in a frame, or among a kernel's parameters.
  uint64_t Address = 0;
  /// An extern __shared__ array.
  bool IsDynamic = false;
};

/// A register that is filled when its function is entered.
struct Seed {
  uint32_t Register;
  /// If null, the special register below.
  const Variable *AddressOf;
  unsigned Special = 0;
};

struct Function {
  std::string Name;
  bool IsKernel = false;
  bool IsDefined = false;
  std::vector<const Variable *> Parameters;
  std::vector<const Variable *> Results;
  uint64_t ParameterBytes = 0;
  uint64_t FrameBytes = 0;
  uint32_t RegisterCount = FirstRegister;
  std::vector<Seed> Seeds;
  std::vector<Instruction> Body;
  /// By "scope:name".
  llvm::StringMap<size_t> Labels;
  llvm::StringMap<std::vector<std::string>> BranchTables;
  /// Those that it calls, or takes the address of.
  std::vector<const Function *> Mentions;
  /// Such as "maxntid" and "reqnctapercluster".
  llvm::StringMap<std::vector<uint64_t>> Directives;

  /// The index in the body of the label that \p From names.
  size_t findLabel(const Instruction &From, llvm::StringRef Label) const;
};

/// Fuses multiplications with additions, as ptxas does.
void contract(Function &F);

struct Module {
  /// Allocates and initializes the global variables. \p Name is for messages.
  /// Several texts are linked.
  static std::unique_ptr<Module> parse(llvm::StringRef Name,
                                       llvm::ArrayRef<std::string> Texts);

  std::string Name;
  /// 90 for sm_90.
  unsigned Target = 0;
  std::deque<Variable> Variables;
  llvm::StringMap<const Variable *> Globals;
  llvm::StringMap<Function> Functions;
};

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_MODULE_H
