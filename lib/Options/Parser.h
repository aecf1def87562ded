//===- Parser.h - Splits a command line into options ----------------------===//

#ifndef PTXLOWER_OPTIONS_PARSER_H
#define PTXLOWER_OPTIONS_PARSER_H

#include "Options/Settings.h"
#include "llvm/Option/Arg.h"

namespace ptxlower {

/// Gets each option of a command line in turn, under its main name.
class OptionSink {
public:
  virtual llvm::Error take(const llvm::opt::Arg &Option) = 0;
  /// Gets the words of each option first, also of one that has no effect.
  virtual void note(const llvm::opt::Arg &Option,
                    llvm::ArrayRef<const char *> Words) = 0;
  /// The option is one that only NVIDIA's compiler can follow.
  virtual llvm::Error refuse(const llvm::Twine &Reason) = 0;
  /// \p Words spell an option of clang's own table.
  virtual llvm::Error takeClangs(const llvm::opt::Arg & /*Option*/,
                                 llvm::ArrayRef<const char *> /*Words*/) {
    return llvm::Error::success();
  }
  /// For ptxlower-nvcc, which may pass the word on to the host's tools.
  virtual llvm::Error takeUnknown(llvm::StringRef /*Word*/,
                                  llvm::Error Complaint) {
    return Complaint;
  }

protected:
  ~OptionSink() = default;
};

/// Checks spellings and choices against Options.td, and leaves out the options
/// that have no effect.
llvm::Error parseOptions(llvm::ArrayRef<std::string> Words, Front Whose,
                         OptionSink &Sink);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_PARSER_H
