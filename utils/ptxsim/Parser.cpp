//===- Parser.cpp - Reads a PTX module ------------------------------------===//

#include "Fault.h"
#include "Lexer.h"
#include "Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace ptxsim {
namespace {

class Parser {
public:
  Parser(Module &M, StringRef Text) : M(M), Lex(Text) {}
  void parse();
  unsigned line() const { return Lex.line(); }

private:
  struct RegisterRange {
    uint32_t First = 0;
    uint32_t Count = 0;
    bool IsPredicate = false;
  };
  struct Scope {
    unsigned Number;
    /// By name, or for %r<9> by its stem.
    StringMap<RegisterRange> Registers = {};
    StringMap<const Variable *> Variables = {};
  };

  Variable &parseVariable(Space Home, Type &Element);
  void parseGlobal(Space Home, bool IsExternal);
  void parseInitializer(Type Element, std::string &Bytes);
  void parseFunction(bool IsKernel);
  std::vector<const Variable *> parseParameters();
  void parseBlock();
  void parseRegisters();
  void parseLabel(StringRef Name);
  void parseInstruction(StringRef Opcode, std::optional<Value> Guard,
                        unsigned Line);
  Operand parseOperand();
  Operand parseSum();
  Operand parseTerm();
  Operand lookUp(StringRef Name);
  uint32_t seed(const Variable *AddressOf, unsigned Special);
  SaveAndRestore<unsigned> nest();

  Module &M;
  Lexer Lex;
  Function *F = nullptr;
  std::vector<Scope> Scopes;
  unsigned ScopeCount = 0;
  unsigned Depth = 0;
  /// Other texts may name the current declaration.
  bool IsLinked = false;
  bool IsForDebugging = false;
};

} // namespace

static constexpr uint64_t MaxVariableBytes = uint64_t(1) << 31;
static constexpr uint32_t MaxRegisters = 1 << 22;

static std::optional<Space> parseSpace(StringRef Word) {
  return StringSwitch<std::optional<Space>>(Word)
      .Case(".global", Space::Global)
      .Case(".const", Space::Const)
      .Case(".shared", Space::Shared)
      .Case(".local", Space::Local)
      .Case(".param", Space::Param)
      .Default(std::nullopt);
}

SaveAndRestore<unsigned> Parser::nest() {
  if (constexpr unsigned MaxDepth = 200; Depth == MaxDepth)
    fail(Status::InvalidPTX, "this is nested too deeply");
  return {Depth, Depth + 1};
}

Variable &Parser::parseVariable(Space Home, Type &Element) {
  Variable &V = M.Variables.emplace_back();
  V.Home = Home;
  uint64_t Count = 1;
  bool IsPointer = false;
  while (Lex.peek().starts_with(".")) {
    StringRef Word = Lex.next();
    IsPointer |= Word.starts_with(".ptr");
    if (Word.ends_with(".align")) {
      // After .ptr, it is the alignment of what is pointed to.
      uint64_t Alignment = Lex.integer();
      V.Alignment = IsPointer ? V.Alignment : Alignment;
    } else if (Word == ".attribute") {
      for (StringRef Part : {"(", ".managed", ")"})
        Lex.expect(Part);
    } else if (Word == ".v2" || Word == ".v4") {
      Count = Word.back() - '0';
    } else if (std::optional<Type> T = Type::parse(Word.drop_front())) {
      Element = *T;
    } else if (!IsPointer) {
      fail(Status::InvalidPTX, "a variable cannot be " + Word + " here");
    }
  }
  V.Name = Lex.word();
  V.Alignment = std::max<uint64_t>(V.Alignment, Element.bytes() * Count);
  for (; Lex.take("["); Lex.expect("]"))
    Count = Lex.peek() == "]" ? 0 : SaturatingMultiply(Count, Lex.integer());
  V.Bytes = SaturatingMultiply<uint64_t>(Count, Element.bytes());
  if (!Element.Bits || V.Bytes > MaxVariableBytes || V.Alignment > 1 << 20 ||
      !isPowerOf2_64(V.Alignment))
    fail(Status::InvalidPTX, "'" + V.Name + "' has no valid type and size");
  return V;
}

static void place(Variable &V, uint64_t &Used) {
  V.Address = alignTo(Used, V.Alignment);
  Used = V.Address + V.Bytes;
}

void Parser::parseInitializer(Type Element, std::string &Bytes) {
  auto Guard = nest();
  if (Lex.take("{")) {
    if (Lex.take("}"))
      return;
    do
      parseInitializer(Element, Bytes);
    while (Lex.take(","));
    return Lex.expect("}");
  }
  // A mask, as in 0xFF00(name), selects one byte of an address.
  Operand Initial = parseSum();
  if (uint64_t Mask = Initial.Constant; Mask && Lex.take("(")) {
    Initial.Constant = (parseSum().Constant & Mask) >> countr_zero(Mask);
    Lex.expect(")");
  }
  if (Initial.Register != ZeroRegister ||
      (Initial.Is == Operand::Name && !Initial.Constant))
    fail(Status::InvalidPTX, "an initializer must be constant");
  std::array<uint64_t, 2> Bits = {literal(Initial, Element).Constant};
  Bytes.append(reinterpret_cast<const char *>(Bits.data()), Element.bytes());
}

void Parser::parseGlobal(Space Home, bool IsExternal) {
  Type Element;
  Variable &V = parseVariable(Home, Element);
  std::string Initial;
  if (Lex.take("="))
    parseInitializer(Element, Initial);
  Lex.expect(";");
  V.IsDynamic = Home == Space::Shared && IsExternal;
  V.Bytes = std::max<uint64_t>(V.Bytes, Initial.size());
  if (const Variable *Known = M.Globals.lookup(V.Name);
      Known && IsLinked && !F && !V.IsDynamic) {
    if (V.Bytes > Known->Bytes || Home != Known->Home)
      fail(Status::InvalidPTX, "'" + V.Name + "' was declared differently");
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    copy(Initial, reinterpret_cast<char *>(Known->Address));
    return;
  }
  if (Home == Space::Global || Home == Space::Const) {
    char *Memory = memory().allocate(V.Bytes, Home, V.Alignment);
    copy(Initial, Memory);
    V.Address = reinterpret_cast<uint64_t>(Memory);
  } else if (Home != Space::Shared) {
    if (!F)
      fail(Status::InvalidPTX, "'" + V.Name + "' must be in a function");
    place(V, F->FrameBytes);
    V.Home = Space::Local;
  }
  (F ? Scopes.back().Variables : M.Globals)[V.Name] = &V;
}

/// The parameters of a device function are in local memory.
std::vector<const Variable *> Parser::parseParameters() {
  std::vector<const Variable *> List;
  if (!Lex.take("(") || Lex.take(")"))
    return List;
  do {
    Lex.expect(".param");
    Type Element;
    Variable &V =
        parseVariable(F->IsKernel ? Space::Param : Space::Local, Element);
    place(V, F->IsKernel ? F->ParameterBytes : F->FrameBytes);
    // A load under used_bytes_mask may cover the padding too.
    if (!F->IsKernel)
      F->FrameBytes = alignTo(F->FrameBytes, V.Alignment);
    Scopes.back().Variables[V.Name] = &V;
    List.push_back(&V);
  } while (Lex.take(","));
  Lex.expect(")");
  return List;
}

void Parser::parseFunction(bool IsKernel) {
  Function New;
  F = &New;
  New.IsKernel = IsKernel;
  Scopes = {{ScopeCount++}};
  New.Results = parseParameters();
  New.Name = Lex.word();
  New.Parameters = parseParameters();
  while (Lex.peek().starts_with(".")) {
    std::vector<uint64_t> &Numbers = New.Directives[Lex.next().drop_front()];
    while (!Lex.peek().empty() && isDigit(Lex.peek().front())) {
      Numbers.push_back(Lex.integer());
      Lex.take(",");
    }
  }
  Function &Known = M.Functions[New.Name];
  Known.Name = New.Name;
  if (!Lex.take(";")) {
    if (Known.IsDefined && !IsLinked)
      fail(Status::InvalidPTX, "two functions are named '" + New.Name + "'");
    New.IsDefined = true;
    Lex.expect("{");
    parseBlock();
    New.Body.push_back({{"ret"}, {}, std::nullopt, Lex.line(), {}, {}});
    Known = std::move(New);
    if (!IsForDebugging)
      contract(Known);
  }
  F = nullptr;
  Scopes.clear();
}

void Parser::parseRegisters() {
  StringRef Kind = Lex.next().drop_front(strlen(".reg"));
  if (Kind.empty())
    Kind = Lex.word();
  if (!Type::parse(Kind.drop_front()))
    fail(Status::InvalidPTX, "a register cannot be " + Kind + " here");
  do {
    StringRef Name = Lex.word();
    uint64_t Count = 0;
    if (Lex.take("<")) {
      Count = Lex.integer();
      Lex.expect(">");
    }
    if (Count > MaxRegisters || F->RegisterCount > MaxRegisters)
      fail(Status::InvalidPTX, "there are too many registers");
    Scopes.back().Registers[Name] = {
        F->RegisterCount, static_cast<uint32_t>(Count), Kind == ".pred"};
    F->RegisterCount += 2 * std::max<uint64_t>(Count, 1);
  } while (Lex.take(","));
  Lex.expect(";");
}

void Parser::parseLabel(StringRef Name) {
  if (Lex.take(".branchtargets")) {
    do
      F->BranchTables[Name].push_back(Lex.word().str());
    while (Lex.take(","));
    Lex.expect(";");
  } else if (Lex.take(".callprototype")) {
    while (!Lex.peek().empty() && Lex.next() != ";")
      ;
  } else {
    F->Labels[utostr(Scopes.back().Number) + ":" + Name.str()] = F->Body.size();
  }
}

void Parser::parseBlock() {
  auto Guard = nest();
  Scopes.push_back({ScopeCount++});
  while (!Lex.take("}")) {
    unsigned Line = Lex.line();
    if (Lex.take("{")) {
      parseBlock();
    } else if (Lex.peek() == ".loc") {
      Lex.skipLine();
    } else if (Lex.take(".pragma")) {
      Lex.next();
      Lex.expect(";");
    } else if (Lex.peek().starts_with(".reg")) {
      parseRegisters();
    } else if (std::optional<Space> Home = parseSpace(Lex.peek())) {
      Lex.next();
      parseGlobal(*Home, /*IsExternal=*/false);
    } else if (Lex.take("@")) {
      Value Predicate = parseTerm();
      parseInstruction(Lex.word(), Predicate, Line);
    } else if (!Lex.take(";")) {
      StringRef Word = Lex.word();
      Lex.take(":") ? parseLabel(Word)
                    : parseInstruction(Word, std::nullopt, Line);
    }
  }
  Scopes.pop_back();
}

void Parser::parseInstruction(StringRef Opcode, std::optional<Value> Guard,
                              unsigned Line) {
  Instruction I{{}, {}, Guard, Line, {}, {}};
  for (StringRef Word : split(Opcode, '.'))
    I.Words.push_back(Word.str());
  while (Lex.peek().starts_with("."))
    for (StringRef Word : split(Lex.next().drop_front(), '.'))
      I.Words.push_back(Word.str());
  for (const Scope &S : Scopes)
    I.Scopes.push_back(S.Number);
  if (Lex.peek() != ";")
    do
      I.Operands.push_back(parseOperand());
    while (Lex.take(","));
  Lex.expect(";");
  F->Body.push_back(std::move(I));
}

Operand Parser::parseOperand() {
  auto Guard = nest();
  Operand Result;
  if (Lex.take("[")) {
    Result = parseSum();
    Result.Is = Operand::Address;
    if (Lex.take(",")) {
      Operand Coordinates = parseOperand();
      Result.Elements = Coordinates.Is == Operand::List
                            ? Coordinates.Elements
                            : std::vector{Coordinates};
    }
    Lex.expect("]");
  } else if (Lex.peek() == "{" || Lex.peek() == "(") {
    StringRef Close = Lex.next() == "{" ? "}" : ")";
    Result.Is = Operand::List;
    if (Lex.peek() != Close)
      do
        Result.Elements.push_back(parseSum());
      while (Lex.take(","));
    Lex.expect(Close);
    if (Lex.take("|"))
      Result.Elements.push_back(parseSum());
  } else if (Result = parseSum(); Lex.take("|")) {
    Result.Elements = {Result, parseSum()};
    Result.Is = Operand::List;
  }
  return Result;
}

Operand Parser::parseSum() {
  Operand Result = parseTerm();
  while (Lex.peek() == "+" || Lex.peek() == "-") {
    Lex.take("+");
    Result.Constant += parseTerm().Constant;
  }
  return Result;
}

Operand Parser::parseTerm() {
  auto Guard = nest();
  Operand Result;
  if (Lex.take("!")) {
    Result = parseTerm();
    Result.IsNegated = true;
  } else if (Lex.take("-")) {
    Result = parseTerm();
    Result.Constant = Result.FloatBits
                          ? Result.Constant ^ uint64_t(1)
                                                  << (Result.FloatBits - 1)
                          : -Result.Constant;
  } else if (Lex.take("generic")) {
    Lex.expect("(");
    Result = parseSum();
    Lex.expect(")");
  } else if (StringRef Word = Lex.peek();
             Word.empty() || !isDigit(Word.front())) {
    Result = lookUp(Lex.word());
  } else if (Word.starts_with_insensitive("0f") ||
             Word.starts_with_insensitive("0d")) {
    Result.FloatBits = toLower(Word[1]) == 'f' ? 32 : 64;
    if (Lex.next().drop_front(2).getAsInteger(16, Result.Constant))
      fail(Status::InvalidPTX, "'" + Word + "' is no number");
  } else if (double Decimal = 0;
             Word.contains('.') && !Word.getAsDouble(Decimal)) {
    Lex.next();
    Result.FloatBits = 64;
    Result.Constant = bit_cast<uint64_t>(Decimal);
  } else {
    Result.Constant = Lex.integer();
  }
  return Result;
}

uint32_t Parser::seed(const Variable *AddressOf, unsigned Special) {
  if (!F)
    fail(Status::InvalidPTX, "an initializer must be constant");
  for (const Seed &S : F->Seeds)
    if (S.AddressOf == AddressOf && S.Special == Special)
      return S.Register;
  F->Seeds.push_back({F->RegisterCount, AddressOf, Special});
  F->RegisterCount += 2;
  return F->Seeds.back().Register;
}

Operand Parser::lookUp(StringRef Name) {
  Operand Result;
  StringRef Stem = Name.rtrim("0123456789");
  uint32_t Index = 0;
  bool IsNumbered = to_integer(Name.substr(Stem.size()), Index, 10);
  const Variable *V = nullptr;
  for (const Scope &S : reverse(Scopes)) {
    RegisterRange Single = S.Registers.lookup(Name);
    bool IsSingle = Single.First && !Single.Count;
    RegisterRange Range = IsSingle ? Single : S.Registers.lookup(Stem);
    if (IsSingle || (IsNumbered && Index < Range.Count)) {
      Result.Register = Range.First + (IsSingle ? 0 : 2 * Index);
      Result.IsPredicate = Range.IsPredicate;
      return Result;
    }
    V = S.Variables.lookup(Name);
    if (V)
      break;
  }
  if (!V)
    V = M.Globals.lookup(Name);
  if (V) {
    Result.Home = V->Home;
    Result.Bytes = V->Bytes;
    if (V->Home == Space::Global || V->Home == Space::Const)
      Result.Constant = V->Address;
    else
      Result.Register = seed(V, 0);
  } else if (std::optional<unsigned> Special = findSpecialRegister(Name)) {
    Result.Register = seed(nullptr, *Special);
  } else if (Name == "_") {
    Result.Register = SinkRegister;
  } else if (Name == "WARP_SZ") {
    Result.Constant = WarpSize;
  } else {
    Result.Is = Operand::Name;
    Result.Text = Name;
    if (auto Known = M.Functions.find(Name); Known != M.Functions.end()) {
      Result.Constant = reinterpret_cast<uint64_t>(&Known->second);
      if (F)
        F->Mentions.push_back(&Known->second);
    }
  }
  return Result;
}

void Parser::parse() {
  if (Lex.peek() != ".version")
    Lex.unexpected("'.version'");
  while (!Lex.peek().empty()) {
    if (Lex.take(".version")) {
      Lex.word();
    } else if (Lex.take(".target")) {
      Lex.word().drop_until(isDigit).consumeInteger(10, M.Target);
      while (Lex.take(","))
        IsForDebugging |= Lex.word() == "debug";
    } else if (Lex.peek() == ".file") {
      Lex.skipLine();
    } else if (Lex.take(".address_size")) {
      Lex.expect("64");
    } else if (Lex.take(".section")) {
      while (!Lex.peek().empty() && Lex.next() != "}")
        ;
    } else if (Lex.take(".pragma")) {
      Lex.next();
      Lex.expect(";");
    } else {
      bool IsExternal = Lex.take(".extern");
      IsLinked = IsExternal || Lex.take(".visible") || Lex.take(".weak") ||
                 Lex.take(".common");
      if (std::optional<Space> Home = parseSpace(Lex.peek())) {
        Lex.next();
        parseGlobal(*Home, IsExternal);
      } else if (Lex.peek() == ".entry" || Lex.peek() == ".func") {
        parseFunction(Lex.next() == ".entry");
      } else {
        Lex.unexpected("a variable or a function");
      }
    }
  }
}

std::unique_ptr<Module> Module::parse(StringRef Name,
                                      ArrayRef<std::string> Texts) {
  auto M = std::make_unique<Module>();
  M->Name = Name;
  for (const std::string &Text : Texts) {
    Parser P(*M, Text);
    try {
      P.parse();
    } catch (const Fault &Cause) {
      fail(Cause.Code, Name + ":" + Twine(P.line()) + ": " + Cause.Message);
    }
  }
  return M;
}

} // namespace ptxsim
