//===- Bytes.h - Structures as the cache stores them ----------------------===//

// Only the build that wrote them reads them, so the format is that of memory.
// A structure lists its members in a function fields().

#ifndef PTXLOWER_CACHE_BYTES_H
#define PTXLOWER_CACHE_BYTES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <vector>

namespace ptxlower {

/// Walks a structure, and has \p Copy read or write each run of its bytes.
template <typename Copier> struct Transfer {
  Copier Copy;

  template <typename T> void operator()(T &Value) {
    if constexpr (std::is_scalar_v<T>)
      Copy(reinterpret_cast<char *>(&Value), sizeof(T));
    else
      std::apply([&](auto &...Each) { ((*this)(Each), ...); }, fields(Value));
  }
  template <typename T> void operator()(std::vector<T> &List) {
    length(List);
    for (T &Element : List)
      (*this)(Element);
  }
  void operator()(std::string &Text) {
    length(Text);
    Copy(Text.data(), Text.size());
  }
  template <typename Container> void length(Container &C) {
    uint32_t Size = C.size();
    (*this)(Size);
    if (Size != C.size())
      C.resize(Size);
  }
};
template <typename Copier> Transfer(Copier) -> Transfer<Copier>;

template <typename... Types> std::string toBytes(const Types &...Values) {
  std::string Bytes;
  Transfer Write{
      [&](const char *Data, size_t Size) { Bytes.append(Data, Size); }};
  (Write(const_cast<Types &>(Values)), ...);
  return Bytes;
}

template <typename T> T fromBytes(llvm::StringRef Bytes) {
  T Result;
  Transfer{[&](char *Data, size_t Size) {
    llvm::copy(Bytes.take_front(Size), Data);
    Bytes = Bytes.substr(Size);
  }}(Result);
  return Result;
}

/// Long enough to stand for \p Bytes in a key.
inline std::string fingerprint(llvm::StringRef Bytes) {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
}

} // namespace ptxlower

#endif // PTXLOWER_CACHE_BYTES_H
