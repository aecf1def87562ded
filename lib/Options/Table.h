//===- Table.h - Options.td, as LLVM's OptTable ---------------------------===//

#ifndef PTXLOWER_OPTIONS_TABLE_H
#define PTXLOWER_OPTIONS_TABLE_H

#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

/// The failure of a parse at an option that only NVIDIA's compiler can follow.
struct RefusedOption : llvm::ErrorInfo<RefusedOption, llvm::StringError> {
  explicit RefusedOption(const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
  static inline char ID = 0;
};

} // namespace ptxlower

namespace ptxlower::options {

// The low bits are LLVM's.
enum Visibility : uint8_t {
  Own = 2,
  Nvcc = 4,
  NVRTC = 8,
  Plugin = 16,
  StandIn = 32
};
enum Flags : uint16_t {
  NoEffect = 32,
  Refused = 64,
  AlsoClangs = 128,
  ForStandIn = 256,
  NeedsStandIn = 512
};

enum ID : uint16_t {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

const llvm::opt::OptTable &table();

/// The values that \p Option takes, or nothing if it takes any.
llvm::SmallVector<llvm::StringRef> choices(const llvm::opt::Option &Option);

} // namespace ptxlower::options

#endif // PTXLOWER_OPTIONS_TABLE_H
