//===- Runtime.cpp - printf, assert, malloc and free ----------------------===//

#include "Decoder.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace ptxsim {

static std::string readString(Thread &T, uint64_t Address) {
  std::string Text;
  while (char C = *T.access(Space::Generic, Address++, 1, 1, /*Writes=*/false))
    Text += C;
  return Text;
}

/// Each argument in the buffer is aligned to its size. Returns their number.
static uint64_t print(Thread &T, StringRef Format, uint64_t Arguments) {
  std::string Text;
  raw_string_ostream OS(Text);
  uint64_t Count = 0;
  auto Next = [&](unsigned Bytes) {
    Arguments = alignTo(Arguments, Bytes) + Bytes;
    ++Count;
    return loadBits(
        T.access(Space::Generic, Arguments - Bytes, Bytes, Bytes, false),
        Bytes);
  };
  while (Format.contains('%')) {
    OS << Format.split('%').first;
    Format = Format.split('%').second;
    size_t End = Format.find_first_not_of("0123456789.+-# *hlzjt");
    if (End == StringRef::npos)
      break;
    std::string Specifier = "%";
    for (char C : Format.take_front(End + 1))
      Specifier += C == '*' ? std::to_string(static_cast<int32_t>(Next(4)))
                            : std::string(1, C);
    char Conversion = Format[End];
    Format = Format.substr(End + 1);
    if (Conversion == 's')
      OS << format(Specifier.c_str(), readString(T, Next(8)).c_str());
    else if (StringRef("aAeEfFgG").contains(Conversion))
      OS << format(Specifier.c_str(), bit_cast<double>(Next(8)));
    else if (StringRef("cdiouxXp").contains(Conversion))
      OS << format(
          Specifier.c_str(),
          Next(Specifier.find_first_of("lzjtp") == std::string::npos ? 4 : 8));
    else
      OS << Conversion;
  }
  OS << Format;
  std::fwrite(Text.data(), 1, Text.size(), stdout);
  return Count;
}

uint64_t callRuntime(Thread &T, StringRef Name, ArrayRef<uint64_t> Arguments) {
  if (Name == "vprintf" && Arguments.size() == 2)
    return print(T, readString(T, Arguments[0]), Arguments[1]);
  if (Name == "__assertfail" && Arguments.size() == 5)
    fail(Status::Assert, readString(T, Arguments[1]) + ":" +
                             Twine(Arguments[2]) + ": assertion `" +
                             readString(T, Arguments[0]) + "` failed");
  if (Name == "malloc" && Arguments.size() == 1)
    return reinterpret_cast<uint64_t>(memory().allocate(Arguments[0]));
  if (Name == "__cuda_syscall_aligned_malloc" && Arguments.size() == 2)
    return reinterpret_cast<uint64_t>(memory().allocate(
        Arguments[0], Space::Global, std::max<uint64_t>(Arguments[1], 1)));
  if (Name != "free" || Arguments.size() != 1)
    fail(Status::IllegalInstruction,
         "the function " + Name + " is not defined");
  if (Arguments[0] &&
      !memory().release(T.access(Space::Generic, Arguments[0], 0, 1, true)))
    fail(Status::IllegalAddress, "free is given no allocation");
  return 0;
}

} // namespace ptxsim
