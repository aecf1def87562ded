//===- LineInfo.cpp - Says where inlined code was called from -------------===//

#include "Driver/Clang/LineInfo.h"
#include "Dialect/Folders.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral SiteFolder = "/<site>/";

static bool isInsideCompiler(StringRef File) {
  return (File.starts_with("/<") && !File.starts_with(MemoryHeaderFolder)) ||
         File.contains("<ptxlower");
}

LineInfo::Position LineInfo::positionOf(const DILocation &Location) {
  const DISubprogram *Function = Location.getScope()->getSubprogram();
  const DILocation *Call = Location.getInlinedAt();
  SmallString<128> Path(Location.getFilename());
  if (Call && isInsideCompiler(Path))
    return positionOf(*Call);
  std::tuple Key(Location.getFile(), Function, Call);
  if (!Known.contains(Key)) {
    Site New{"", Function->getName().str(), std::nullopt};
    sys::path::make_absolute(Location.getDirectory(), Path);
    raw_string_ostream(New.File).write_escaped(Path);
    if (Call)
      New.Caller = positionOf(*Call);
    if (New.Caller && isInsideCompiler(Sites[New.Caller->Site].File))
      New.Caller.reset();
    Known[Key] = Sites.size();
    Sites.push_back(std::move(New));
  }
  return {Known[Key], Location.getLine(), Location.getColumn()};
}

void LineInfo::mark(Module &M) {
  LLVMContext &Context = M.getContext();
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!I.getDebugLoc() || !F.getSubprogram())
        continue;
      auto [Site, Line, Column] = positionOf(*I.getDebugLoc());
      DIFile *File = DIFile::get(Context, (SiteFolder + Twine(Site)).str(), "");
      I.setDebugLoc(DILocation::get(
          Context, Line, Column,
          DILexicalBlockFile::get(Context, F.getSubprogram(), File, 0)));
    }
}

class LineInfo::Writer {
public:
  explicit Writer(const LineInfo &Info) : Sites(Info.Sites) {}

  void readFile(StringRef Operands) {
    auto [Number, Quoted] = Operands.trim().split(' ');
    Given[Number] = Quoted.drop_front().drop_back();
  }

  void writeLocation(StringRef Operands) {
    SmallVector<StringRef, 3> Words;
    SplitString(Operands, Words);
    Words.resize(3);
    Position At;
    to_integer(Words[1], At.Line);
    to_integer(Words[2], At.Column);
    StringRef File = Given.lookup(Words[0]);
    if (File.consume_front(SiteFolder) && to_integer(File, At.Site)) {
      if (!isInsideCompiler(Sites[At.Site].File))
        write(At);
    } else if (!isInsideCompiler(File)) {
      // It starts a function.
      Written.clear();
      Text += "\t.loc\t" + spell(File, At) + "\n";
    }
  }

  std::string finish() {
    for (auto [File, Number] : Files)
      Text += formatv("\t.file\t{0} \"{1}\"\n", Number, File);
    if (Functions.empty())
      return Text;
    Text += "\t.section\t.debug_str\n\t{\n";
    for (auto [Name, Number] : Functions)
      Text += formatv("$L__name{0}:\n.b8 {1:$[,]},0\n", Number,
                      make_range(Name.bytes_begin(), Name.bytes_end()));
    return Text + "\t}\n";
  }

  std::string Text;

private:
  std::string spell(StringRef File, Position At) {
    return formatv("{0} {1} {2}",
                   Files.try_emplace(File, Files.size() + 1).first->second,
                   At.Line, At.Column);
  }

  /// ptxas takes a caller's position for the latest one that is spelled so.
  void write(Position At) {
    SmallVector<Position> Chain = {At};
    while (std::optional<Position> Caller = Sites[Chain.back().Site].Caller)
      Chain.push_back(*Caller);
    std::vector<std::string> Lines;
    for (Position Each : reverse(Chain)) {
      const Site &In = Sites[Each.Site];
      std::string &Line = Lines.emplace_back("\t.loc\t" + spell(In.File, Each));
      if (In.Caller)
        Line += formatv(
            ", function_name $L__name{0}, inlined_at {1}",
            Functions.try_emplace(In.Function, Functions.size()).first->second,
            spell(Sites[In.Caller->Site].File, *In.Caller));
    }
    for (auto Line = std::mismatch(Lines.begin(), Lines.end() - 1,
                                   Written.begin(), Written.end())
                         .first;
         Line != Lines.end(); ++Line)
      (Text += *Line) += '\n';
    Written = std::move(Lines);
  }

  ArrayRef<Site> Sites;
  StringMap<StringRef> Given;
  MapVector<StringRef, size_t> Files;
  MapVector<StringRef, size_t> Functions;
  std::vector<std::string> Written;
};

std::string LineInfo::rewrite(StringRef PTX) const {
  Writer W(*this);
  for (StringRef Line : split(PTX, '\n'))
    if (Line.consume_front("\t.file\t"))
      W.readFile(Line);
  for (StringRef Line : split(PTX.rtrim('\n'), '\n'))
    if (Line.consume_front("\t.loc\t"))
      W.writeLocation(Line);
    // Only DWARF would name those labels.
    else if (!Line.starts_with("\t.file\t") && !Line.starts_with("$L__tmp"))
      (W.Text += Line) += '\n';
  return W.finish();
}

} // namespace ptxlower
