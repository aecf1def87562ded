//===- Embed.cpp - Puts a fat binary into the host's object ---------------===//

// The host's side is compiled around a placeholder. So it need not wait for the
// device's, and an edit of a kernel leaves its module as it was.

#include "Driver/Tools/Tools.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::object;

namespace ptxlower {

/// The section moves to the end of the file, where it has room to grow.
static Expected<std::string> embed(StringRef Object, StringRef FatBinary) {
  Expected<ELF64LEFile> File = ELF64LEFile::create(Object);
  if (!File)
    return File.takeError();
  Expected<ELF64LE::ShdrRange> Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  for (const ELF64LE::Shdr &Section : *Sections) {
    if (!is_contained(
            {".nv_fatbin", "__nv_relfatbin"},
            expectedToOptional(File->getSectionName(Section)).value_or("")))
      continue;
    // The program may have fat binaries of its own.
    StringRef Own = Object.substr(Section.sh_offset, Section.sh_size);
    if (!Own.consume_back(PlaceholderText)) {
      if (Own.contains(PlaceholderText))
        return createStringError("the host's object has no room for its "
                                 "device code");
      continue;
    }
    std::string Whole = Object.str();
    Whole.resize(
        alignTo(Whole.size(), std::max<uint64_t>(Section.sh_addralign, 1)));
    ELF64LE::Shdr Moved = Section;
    Moved.sh_offset = Whole.size();
    Moved.sh_size = Own.size() + FatBinary.size();
    Whole.replace(reinterpret_cast<const char *>(&Section) - Object.data(),
                  sizeof(Moved), reinterpret_cast<const char *>(&Moved),
                  sizeof(Moved));
    (Whole += Own) += FatBinary;
    return Whole;
  }
  // Without kernels and variables, there is nothing to register.
  return Object.str();
}

Step embedStep(const Build &B, const std::string &Host,
               const std::string &FatBinary, const std::string &Object) {
  Step S;
  S.Command = {B.Tools.Self, EmbedFlag.str(), Host, FatBinary};
  S.addProduct("", Object);
  S.Make = [=](const Workspace &Files) -> Expected<std::string> {
    std::string Code;
    std::string Image;
    if (Error Failure = joinErrors(Files.read(Host).moveInto(Code),
                                   Files.read(FatBinary).moveInto(Image)))
      return Failure;
    return embed(Code, Image);
  };
  return S;
}

} // namespace ptxlower
